{
  repo,
  inputs,
  pkgs,
  lib,
  kit,
}:
let
  # The judge lays its inventories into a variant of the tree. One package set serves them all.
  on = inventory: import repo {
    inherit pkgs;
    inventory = repo + "/${inventory}";
  };
in
{
  files = inventory: lib.mapAttrs (_: file: file.drvPath) (on inventory).files;

  systems =
    inventory: hosts:
    let
      all = (on inventory).hosts;
    in
    lib.genAttrs hosts (host: (kit.shared all.${host}).config.system.build.toplevel.drvPath);

  # The names of each case's members.
  cases = kind: lib.mapAttrs (_: case: lib.attrNames case.members) (import (inputs + "/${kind}.nix"));
}
