final: prev: {
  libframe = prev.libframe.overrideAttrs (old: {
    patches = (old.patches or [ ]) ++ [ ../patches/length-check.patch ];
  });

  frame-dump = final.callPackage ../pkgs/frame-dump.nix { };
}
