# lib.evalModules
lib:
{ modules, prefix ? [ ], specialArgs ? { }, class ? null }:
let
  inherit (lib) mkOption types;

  builtin = {
    _file = "lib/modules.nix";
    key = "lib/modules.nix";
    options._module = {
      args = mkOption { type = types.lazyAttrsOf types.raw; internal = true; };
      check = mkOption { type = types.bool; default = true; internal = true; };
      freeformType = mkOption { type = types.nullOr types.optionType; default = null; internal = true; };
      specialArgs = mkOption { readOnly = true; internal = true; };
    };
    config._module = {
      inherit specialArgs;
      args = { inherit extendModules; moduleType = type; };
    };
  };

  # Later modules' definitions come first in a merged list, as they do in nixpkgs.
  collected = lib.reverseList (import ./collect.nix lib {
    inherit class;
    roots = modules ++ [ builtin ];
    args = { inherit lib config specialArgs; inherit (tree) options; _class = class; _prefix = prefix; } // specialArgs;
  });
  column = field: map (m: { inherit (m) file; value = m.${field}; }) collected;
  tree = import ./tree.nix lib (loc: gaps.inside (lib.drop (builtins.length prefix) loc)) prefix (column "options") (column "config");

  gaps = import ./gaps.nix lib (specialArgs._standInLacks or (lib.mergeAttrsList (builtins.catAttrs "lacking" collected)));
  inherit (tree.config._module) freeformType;
  freeform = freeformType.merge prefix (map (def: { inherit (def) file; value = lib.setAttrByPath def.path def.value; }) tree.strays);
  declared = (if specialArgs ? _standInLacks then gaps.fill else gaps.fillSuspects prefix) tree.config;
  config = if freeformType == null || tree.strays == [ ] then declared else lib.recursiveUpdate freeform declared;

  stray = builtins.head tree.strays;
  checked =
    if !config._module.check || freeformType != null || tree.strays == [ ] then lib.id
    else if gaps.covers stray.path then throw "the stand-in nixpkgs lacks the option ${lib.showOption (prefix ++ stray.path)}, defined in `${stray.file}'"
    else throw "The option `${lib.showOption (prefix ++ stray.path)}' does not exist. Definition values:${lib.options.showDefs [ stray ]}";

  extendModules = more: lib.evalModules {
    inherit class;
    modules = modules ++ more.modules or [ ];
    specialArgs = specialArgs // more.specialArgs or { };
    prefix = more.prefix or prefix;
  };
  type = types.submoduleWith { inherit modules specialArgs class; };
in
{
  _type = "configuration";
  inherit class extendModules type;
  options = checked tree.options;
  config = checked (removeAttrs config [ "_module" ]);
  _module = checked config._module;
}
