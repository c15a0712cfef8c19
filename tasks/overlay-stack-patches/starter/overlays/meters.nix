final: prev: {
  meters = prev.meters // rec {
    reader = prev.meters.reader.override { tries = 5; };

    alerts = prev.callPackage ../pkgs/alerts.nix {
      inherit reader;
      inherit (prev) libframe;
    };

    # Certified: see the runbook.
    bridge = prev.meters.bridge.override { inherit (prev) libframe; };
  };
}
