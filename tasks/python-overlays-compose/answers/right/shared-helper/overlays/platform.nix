import ./for-python.nix (
  self: super: {
    wirefmt = self.callPackage ../pkgs/wirefmt { };
    certifi = super.certifi.overrideAttrs (old: {
      postInstall = ''
        ${old.postInstall or ""}
        install -Dm644 ${../company-root.txt} $out/share/company-root.txt
      '';
    });
  }
)
