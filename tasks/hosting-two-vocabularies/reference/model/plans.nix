# Plans are older than the member modules, and are plain sets. options/from-plans.nix joins the two.
{ lib, inventory, ... }:
with lib;
let
  written = mapAttrs (_: (import ./federation { inherit lib; }).plan) (import (inventory + "/plans.nix"));

  lookUp =
    heirs: name:
    if elem name heirs then
      throw "plan ${name} inherits from itself: ${concatStringsSep " -> " (heirs ++ [ name ])}"
    else
      written.${name} or (throw "there is no plan called ${name}");

  overlay =
    below: above:
    below
    // mapAttrs (
      key: value:
      if !(below ? ${key}) then
        value
      else if isAttrs value && isAttrs below.${key} && !isDerivation value then
        overlay below.${key} value
      else if isList value && isList below.${key} then
        unique (below.${key} ++ value)
      else
        value
    ) above;

  resolve =
    heirs: name:
    let
      plan = lookUp heirs name;
      parents = map (resolve (heirs ++ [ name ])) (plan.inherits or [ ]);
    in
    foldl' overlay { } (parents ++ [ (removeAttrs plan [ "inherits" ]) ]);

  lineage =
    heirs: name: unique (concatMap (lineage (heirs ++ [ name ])) ((lookUp heirs name).inherits or [ ]) ++ [ name ]);
in
{
  exists = name: written ? ${name};

  # A plan with all that it inherits.
  resolve = resolve [ ];

  # The names of a plan and of those that it inherits from.
  lineage = lineage [ ];
}
