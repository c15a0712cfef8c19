final: prev: {
  pythonPackagesExtensions = prev.pythonPackagesExtensions ++ [
    (pyfinal: pyprev: {
      ledger = pyfinal.callPackage ../pkgs/ledger { };
    })
  ];
}
