final: prev: {
  python3 = prev.python3.override {
    packageOverrides = pyfinal: pyprev: {
      daybook = pyfinal.callPackage ../pkgs/daybook { wirefmt = pyfinal.six; };
    };
  };
}
