board: final: prev:
let
  inherit (prev) lib;

  packages =
    self:
    lib.genAttrs (import ../pkgs/names.nix) (
      name: self.callPackage (../pkgs + "/${name}") { }
    )
    // {
      boardName = board.name;
      boardDeviceTree = board.deviceTree;
    };
in
{
  firmware = final.makeScopeWithSplicing' {
    otherSplices = final.generateSplicesForMkScope "firmware";
    f = packages;
  };
}
