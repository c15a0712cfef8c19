# Adds `lib.hm`.
base: base.extend (lib: _:
let
  lacks = import ./lacks.nix;
  hm = {
    booleans.yesNo = lib.boolToYesNo;
    shell = rec {
      export = name: value: ''export ${name}="${if builtins.isBool value then lib.boolToString value else toString value}"'';
      exportAll = variables: lib.concatMapAttrsStringSep "\n" export (lib.filterAttrs (_: value: value != null) variables);
    };
    dag = rec {
      entryBetween = before: after: data: { inherit before after data; };
      entryAnywhere = entryBetween [ ] [ ];
      entryAfter = entryBetween [ ];
      entryBefore = before: entryBetween before [ ];
      isEntry = x: x ? data && x ? before && x ? after;
      topoSort = dag:
        let
          precedes = a: b: builtins.elem a dag.${b}.after || builtins.elem b dag.${a}.before;
          sorted = lib.toposort precedes (builtins.attrNames dag);
        in if sorted ? result then { result = map (name: { inherit name; inherit (dag.${name}) data; }) sorted.result; } else sorted;
    };
    types.dagOf = type:
      let
        names = lib.mkOption { type = lib.types.listOf lib.types.str; };
        entry = lib.types.submodule { options = { data = lib.mkOption { inherit type; }; before = names; after = names; }; };
      in lib.types.attrsOf (lib.types.coercedTo (lib.types.addCheck lib.types.raw (x: !lib.hm.dag.isEntry x)) lib.hm.dag.entryAnywhere entry);
    assertions.assertPlatform = module: pkgs: platforms: {
      assertion = builtins.elem pkgs.stdenv.hostPlatform.system platforms;
      message = "The module ${module} does not support your platform.";
    };
  };
in
{ hm = lacks "lib.hm." // builtins.mapAttrs (name: set: lacks "lib.hm.${name}." // set) hm; })
