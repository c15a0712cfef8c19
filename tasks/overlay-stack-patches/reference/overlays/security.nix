final: prev: {
  # This is the last place where the library is as the vendor ships it.
  libframe-vendor = prev.libframe;

  libframe = prev.libframe.overrideAttrs (old: {
    patches = old.patches ++ [ ../patches/length-check.patch ];
  });

  frame-dump = final.callPackage ../pkgs/frame-dump.nix { };
}
