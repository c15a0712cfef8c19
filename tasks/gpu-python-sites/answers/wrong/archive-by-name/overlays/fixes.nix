final: prev: {
  pythonPackagesExtensions = prev.pythonPackagesExtensions ++ [
    (_: old: {
      tifffile = old.tifffile.overridePythonAttrs (attrs: {
        patches = (attrs.patches or [ ]) ++ [ ../patches/tifffile-scanner-tags.patch ];
      });
    })
  ];
}
