final: prev: {
  # Unlike `packageOverrides`, extensions reach every interpreter and add up across overlays.
  pythonPackagesExtensions = prev.pythonPackagesExtensions ++ [
    (_: old: {
      tifffile = old.tifffile.overrideAttrs (attrs: {
        patches = (attrs.patches or [ ]) ++ [ ../patches/tifffile-scanner-tags.patch ];
      });
    })
  ];
}
