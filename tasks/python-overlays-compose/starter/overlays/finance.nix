final: prev: {
  python3 = prev.python3.override {
    packageOverrides = pyfinal: pyprev: {
      ledger = pyfinal.callPackage ../pkgs/ledger { inherit (pyprev) wirefmt; };
    };
  };
}
