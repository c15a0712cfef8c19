final: prev: {
  python3Packages = prev.python3Packages // { daybook = prev.python3Packages.callPackage ../pkgs/daybook { }; };
}
