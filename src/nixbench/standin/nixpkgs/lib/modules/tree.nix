# Walks declarations and definitions side by side. Gives the options, their values, and what matched nothing.
lib: gapsInside:
let
  inherit (builtins) mapAttrs isAttrs concatMap concatLists attrValues;
  inherit (lib) showOption;
  evalOption = import ./option.nix lib gapsInside;

  byName = complain: entries: lib.zipAttrs (map ({ file, value }:
    if isAttrs value then mapAttrs (_: inner: { inherit file; value = inner; }) value
    else throw (complain file (builtins.typeOf value))) entries);

  branch = loc: decls: defs:
    let
      declared = byName (file: type: "In module `${file}', `${showOption ([ "options" ] ++ loc)}' is a value of type `${type}' rather than an option declaration. Did you forget `mkOption`?") decls;
      defined = byName (file: type: "In module `${file}', you're trying to define a value of type `${type}' rather than an attribute set for the option `${showOption loc}'!")
        (concatMap (def: map (value: { inherit (def) file; inherit value; }) (lib.pushDownProperties def.value)) defs);
      children = mapAttrs (name: ds: node (loc ++ [ name ]) ds (defined.${name} or [ ])) declared;
      strays = mapAttrs (_: child: child.strays) children
        // mapAttrs (_: map (def: def // { path = [ ]; })) (removeAttrs defined (builtins.attrNames declared));
    in {
      options = mapAttrs (_: child: child.options) children;
      config = mapAttrs (_: child: child.config) children;
      strays = concatLists (lib.mapAttrsToList (name: map (def: def // { path = [ name ] ++ def.path; })) strays);
    };

  node = loc: decls: defs:
    let
      kinds = builtins.partition (decl: lib.isOption decl.value) decls;
      leaf = ds: rec { options = evalOption loc ds defs; config = options.value; strays = [ ]; };
      asSubmodule = decl: if lib.isOption decl.value then decl else decl // {
        value = lib.mkOption {
          type = lib.types.submoduleWith { modules = [ { options = decl.value; } ]; shorthandOnlyDefinesConfig = null; };
        };
      };
    in
    if kinds.wrong == [ ] then leaf decls
    else if kinds.right == [ ] then branch loc decls defs
    else if builtins.all (decl: decl.value.type.name or "" == "submodule") kinds.right then leaf (map asSubmodule decls)
    else throw "The option `${showOption loc}' in module `${(builtins.head kinds.right).file}' would be a parent of other options, but its type does not support nested options.";
in
branch
