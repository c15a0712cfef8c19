{ lib, ... }:
{
  imports = [ ../../members/alder.nix ];
  repositories = lib.genAttrs [ "notes" "tools.v2" "empty" "site" ] (_: { public = true; });
}
