# Our scope exists in every stage and is spliced, so a package in `nativeBuildInputs` is the builder's copy.
board: final: prev: {
  firmware = final.makeScopeWithSplicing' {
    otherSplices = final.generateSplicesForMkScope "firmware";
    f =
      self:
      prev.lib.genAttrs (import ../pkgs/names.nix) (name: self.callPackage (../pkgs + "/${name}") { })
      // {
        boardName = board.name;
        boardDeviceTree = board.deviceTree;
      };
  };
}
