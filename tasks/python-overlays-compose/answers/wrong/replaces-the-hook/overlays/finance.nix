final: prev: {
  pythonPackagesExtensions = prev.pythonPackagesExtensions ++ [
    (pyfinal: pyprev: {
      daybook = pyfinal.callPackage ../pkgs/daybook { };
    })
  ];
}
