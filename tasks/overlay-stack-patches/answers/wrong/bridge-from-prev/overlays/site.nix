final: prev: {
  libframe = prev.libframe.overrideAttrs (old: {
    patches = old.patches ++ [ ../patches/site-suffix.patch ];
  });
}
