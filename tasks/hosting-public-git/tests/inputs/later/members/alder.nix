{ lib, ... }:
{
  imports = [ ../../members/alder.nix ];
  repositories = lib.mkMerge [
    (lib.genAttrs [ "diary" "tools.v2" "empty" "site" ] (_: { public = true; }))
    { "tools.v2".description = lib.mkForce "Jigs"; }
  ];
}
