final: prev: {
  python3 = prev.python3.override (old: {
    packageOverrides = final.lib.composeExtensions (old.packageOverrides or (_: _: { })) (
      pyfinal: _: { daybook = pyfinal.callPackage ../pkgs/daybook { }; }
    );
  });
}
