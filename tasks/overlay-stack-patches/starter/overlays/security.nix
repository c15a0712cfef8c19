final: prev: rec {
  libframe = prev.libframe.overrideAttrs {
    patches = [ ../patches/length-check.patch ];
  };

  frame-dump = final.callPackage ../pkgs/frame-dump.nix { inherit libframe; };
}
