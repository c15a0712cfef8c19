final: prev: {
  pythonPackagesExtensions = prev.pythonPackagesExtensions ++ [
    (pyfinal: pyprev: {
      daybook = pyfinal.callPackage ../pkgs/daybook { wirefmt = pyfinal.callPackage ../pkgs/wirefmt { }; };
    })
  ];
}
