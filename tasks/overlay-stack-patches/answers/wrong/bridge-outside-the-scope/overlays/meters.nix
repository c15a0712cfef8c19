final: prev: {
  meters =
    prev.meters.overrideScope (
      self: super: {
        reader = super.reader.override { tries = 5; };
        alerts = self.callPackage ../pkgs/alerts.nix { };
      }
    )
    // {
      inherit (prev.meters.overrideScope (_: _: { libframe = final.libframe-vendor; })) bridge;
    };
}
