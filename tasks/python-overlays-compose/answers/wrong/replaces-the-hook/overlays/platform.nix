final: prev: {
  pythonPackagesExtensions = prev.pythonPackagesExtensions ++ [
    (pyfinal: pyprev: {
      wirefmt = pyfinal.callPackage ../pkgs/wirefmt { };

      certifi = pyprev.certifi.overridePythonAttrs (old: {
        postInstall = ''
          install -Dm644 ${../company-root.txt} $out/share/company-root.txt
        '';
      });
    })
  ];
}
