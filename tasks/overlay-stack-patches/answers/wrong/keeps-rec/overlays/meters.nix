final: prev: {
  meters = prev.meters.overrideScope (
    self: super: {
      reader = super.reader.override { tries = 5; };

      alerts = self.callPackage ../pkgs/alerts.nix { };

      # Certified, so it comes from a scope of its own in which every dependency is the vendor's.
      inherit (prev.meters.overrideScope (_: _: { libframe = final.libframe-vendor; })) bridge;
    }
  );
}
