final: prev: {
  # This is the last place where the library is as the vendor ships it.
  libframe-vendor = prev.libframe;

  libframe = prev.libframe.overrideAttrs (old: {
    patches = [ ../vendor/leading-zeros.patch ] ++ [ ../patches/length-check.patch ];
  });

  frame-dump = final.callPackage ../pkgs/frame-dump.nix { };
}
