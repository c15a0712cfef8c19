final: prev: {
  python3Packages = prev.python3Packages // { ledger = prev.python3Packages.callPackage ../pkgs/ledger { }; };
}
