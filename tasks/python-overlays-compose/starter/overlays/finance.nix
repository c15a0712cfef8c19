final: prev: {
  python3 = prev.python3.override {
    packageOverrides = pyfinal: pyprev: {
      daybook = pyfinal.callPackage ../pkgs/daybook { inherit (pyprev) wirefmt; };
    };
  };
}
