board: final: prev:
let
  inherit (prev) lib;

  packages =
    self:
    lib.genAttrs (import ../pkgs/names.nix) (
      name:
      let
        package = self.callPackage (../pkgs + "/${name}") { };
      in
      if board.patches ? ${name} then import ../lib/add-patches.nix board.patches.${name} package else package
    )
    // {
      boardName = board.name;
      boardDeviceTree = board.deviceTree;
    };
in
{
  firmware = lib.makeScope final.newScope packages;
}
