final: prev: {
  libframe = prev.libframe.overrideAttrs (old: {
    patches = old.patches ++ [ ../patches/length-check.patch ];
  });

  frame-dump = final.callPackage ../pkgs/frame-dump.nix { };
}
