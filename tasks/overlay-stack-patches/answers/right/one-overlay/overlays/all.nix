self: super:
let
  certified = super.lib.makeScope (more: self.newScope ({ inherit (super) libframe; } // more)) super.meters.packages;
in
{
  libframe = super.libframe.overrideAttrs (
    _: before: {
      patches = (before.patches or [ ]) ++ map (name: "${../patches}/${name}.patch") [ "length-check" "site-suffix" ];
    }
  );
  frame-dump = import ../pkgs/frame-dump.nix { inherit (self) mkFrameTool libframe; };
  meters = super.meters.overrideScope (
    scope: below: {
      inherit (certified) bridge;
      reader = below.reader.override (_: { tries = 5; });
      alerts = scope.callPackage ../pkgs/alerts.nix { };
    }
  );
}
