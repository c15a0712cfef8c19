final: prev: {
  python3 = prev.python3.override (old: {
    self = final.python3;
    packageOverrides = final.lib.composeExtensions (old.packageOverrides or (_: _: { })) (
      pyfinal: pyprev: {
        wirefmt = pyfinal.callPackage ../pkgs/wirefmt { };
        certifi = pyprev.certifi.overridePythonAttrs (old: {
          postInstall = (old.postInstall or "") + "install -Dm644 ${../company-root.txt} $out/share/company-root.txt\n";
        });
      }
    );
  });
  python3Packages = final.python3.pkgs;
}
