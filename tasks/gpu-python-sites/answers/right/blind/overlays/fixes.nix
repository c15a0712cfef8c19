_: prev: {
  pythonPackagesExtensions = prev.pythonPackagesExtensions ++ [
    (_: old: {
      tifffile = old.tifffile.overrideAttrs (attrs: {
        patches = (attrs.patches or [ ]) ++ [ ../patches/tifffile-scanner-tags.patch ];
      });
    })
  ];
}
