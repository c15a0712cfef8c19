board: final: prev: {
  # Spliced, so that one of ours in `nativeBuildInputs` is the builder's copy.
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
