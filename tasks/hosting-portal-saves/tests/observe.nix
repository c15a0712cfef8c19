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

  outcome =
    inventory:
    let
      all = on inventory;
    in
    {
      inherit (all) rejected;
      files = paths all.files;
    };

  system = inventory: host: (kit.shared (on inventory).hosts.${host}).config.system.build.toplevel.drvPath;

  # The one thing of a member's that a host reads and no file does.
  title = inventory: member: (kit.shared (on inventory).hosts.shell1).config.users.users.${member}.description;
}
