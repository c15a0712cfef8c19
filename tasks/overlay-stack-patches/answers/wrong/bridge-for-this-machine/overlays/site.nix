final: prev: {
  libframe = prev.libframe.overrideAttrs (old: {
    patches = (old.patches or [ ]) ++ [ ../patches/site-suffix.patch ];
  });
}
