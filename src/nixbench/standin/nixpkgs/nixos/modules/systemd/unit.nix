# What units of every kind share: options, and the [Unit] section that they give.
kind: { name, config, lib, pkgs, ... }:
with import ../../lib/declare.nix lib;
let
  inherit (lib) types;
  unitNames = list (types.strMatching "[a-zA-Z0-9@%:_.\\-]+[.](service|socket|device|mount|automount|swap|target|path|timer|scope|slice)");
  relations = [ "after" "before" "bindsTo" "conflicts" "onFailure" "onSuccess" "partOf" "requires" "requisite" "upholds" "wants" ];
  capital = word: lib.toUpper (builtins.substring 0 1 word) + builtins.substring 1 (-1) word;
  whenSet = field: empty: render: lib.optionalAttrs (config.${field} != empty) (render config.${field});
  triggers = key: values: { ${key} = "${pkgs.writeText "${key}-${name}" (toString (map (v: if builtins.isPath v then "${v}" else v) (lib.flatten values)))}"; };
in
{
  options = each (relations ++ [ "wantedBy" "requiredBy" "upheldBy" "aliases" ]) unitNames // {
    enable = flag true;
    name = option types.str "${name}.${kind}";
    description = option types.singleLineStr "";
    documentation = strings;
    overrideStrategy = option (types.enum [ "asDropinIfExists" "asDropin" ]) "asDropinIfExists";
    restartTriggers = list types.unspecified;
    reloadTriggers = list types.unspecified;
    startLimitBurst = maybe types.int;
    startLimitIntervalSec = maybe types.int;
    unitConfig = set (import ./setting.nix lib);
  };
  config.unitConfig = lib.mergeAttrsList (
    map (field: whenSet field [ ] (v: { ${capital field} = toString v; })) (relations ++ [ "documentation" ])
    ++ map (field: whenSet field null (v: { ${capital field} = toString v; })) [ "startLimitBurst" "startLimitIntervalSec" ]
    ++ [
      (whenSet "description" "" (v: { Description = v; }))
      (whenSet "restartTriggers" [ ] (triggers "X-Restart-Triggers"))
      (whenSet "reloadTriggers" [ ] (triggers "X-Reload-Triggers"))
    ]);
}
