final: prev: {
  libframe = prev.libframe.overrideAttrs (old: {
    patches = [ ../patches/site-suffix.patch ];
  });
}
