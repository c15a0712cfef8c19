{
  repo,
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
  paths = lib.mapAttrs (_: file: file.drvPath);
in
{
  files = inventory: paths (on inventory).files;

  system = inventory: host: (kit.shared (on inventory).hosts.${host}).config.system.build.toplevel.drvPath;
}
