final: prev: {
  pythonPackagesExtensions = prev.pythonPackagesExtensions ++ [
    (pyfinal: pyprev: {
      wirefmt = pyfinal.callPackage ../pkgs/wirefmt { };

      certifi = pyprev.certifi.overridePythonAttrs (old: {
        postInstall = ''
          ${toString (old.postInstall or "")}
          install -Dm644 ${../company-root.txt} $out/share/company-root.txt
        '';
      });
    })
  ];
}
