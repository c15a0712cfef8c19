final: prev: {
  meters = prev.meters.overrideScope (
    self: super: {
      reader = super.reader.override { tries = 5; };

      alerts = self.callPackage ../pkgs/alerts.nix { };

      # Certified, so it comes from a scope of its own in which every dependency is the vendor's.
      bridge = super.bridge.override {
        libframe = final.libframe-vendor;
        reader = prev.meters.reader.override { libframe = final.libframe-vendor; };
      };
    }
  );
}
