final: prev:
let
  # A package set of its own, which no other overlay can reach.
  vendorOnly = import prev.path {
    config = { };
    overlays = [ (import ../vendor/overlay.nix) ];
  };
in
{
  meters = prev.meters.overrideScope (
    metersFinal: metersPrev: {
      reader = metersPrev.reader.override { tries = 5; };

      alerts = metersFinal.callPackage ../pkgs/alerts.nix { };

      # Certified: see the runbook.
      inherit (vendorOnly.meters) bridge;
    }
  );
}
