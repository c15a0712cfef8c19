# `output`, `built` and `empty` are what `kit.outputs` asks for. Add probes of your own beside them.
{ repo, kit, pkgs }:
let
  folder = @folder@;
  outputs = @outputs@;

  at = builtins.foldl' (set: name: set.${name}) outputs;
  isDerivation = value: value.type or null == "derivation";
  isSystem = value: value ? options && value ? config && (value ? activationPackage || value.config ? system.build.toplevel);
  topOf = system: system.activationPackage or system.config.system.build.toplevel;

  # What a module or an overlay does shows only where it is used, and its form is the author's affair.
  isModule =
    path:
    let
      count = builtins.length path;
      named = pattern: place: place >= 0 && builtins.match pattern (builtins.elemAt path place) != null;
    in
    named "overlays|modules|.*Modules" (count - 2) || named "overlay|.*Module" (count - 1);
  load = module: if builtins.isPath module then import module else module;
  call = module: if builtins.isFunction module then call (module (builtins.mapAttrs (_: _: null) (builtins.functionArgs module))) else module;

  plain =
    depth: value:
    if builtins.isFunction value || value ? __functor then
      "<function>"
    else if isDerivation value then
      "<derivation ${value.name or ""}>"
    else if builtins.isPath value || value ? outPath then
      toString value
    else if !(builtins.isList value || builtins.isAttrs value) then
      value
    else if depth == 0 || value ? _type then
      "<...>"
    else
      (if builtins.isList value then map else f: builtins.mapAttrs (_: f)) (plain (depth - 1)) value;

  describe =
    path: value:
    if isDerivation value then
      builtins.seq "${value}" { kind = "derivation"; built = true; }
    else if isSystem value then
      builtins.seq (kit.complete value) { kind = "system"; built = true; }
    else if isModule path then
      builtins.seq (load value) { kind = "module"; }
    else if builtins.isAttrs value && !(value ? __functor || value ? outPath || value ? _type) then
      { kind = "set"; names = builtins.attrNames value; }
    else
      { kind = "value"; value = plain 6 value; built = builtins.isString value && builtins.hasContext value; };
in
{
  output = path: { built = false; } // describe path (at path);
  built = path: if isSystem (at path) then topOf (at path) else at path;
  empty = path: call (load (at path)) == { };
}
