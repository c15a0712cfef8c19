final: prev:
let
  today = import ./previous.nix final prev;
in
today
// {
  libframe = today.libframe.overrideAttrs (old: {
    version = "3.5";
    postPatch = "echo a step of the vendor";
    patches = old.patches ++ [ ./next.patch ];
  });
  meters = today.meters.overrideScope (
    self: _: {
      clock = self.callPackage (
        { mkFrameTool, libframe }:
        mkFrameTool {
          name = "clock";
          inherit libframe;
        }
      ) { };
      reader = self.callPackage (
        { mkFrameTool, libframe, clock, tries ? 2 }:
        mkFrameTool {
          name = "reader";
          label = "reader (tries: ${toString tries})";
          calls = [ clock ];
          inherit libframe;
        }
      ) { };
      # It has no `override`.
      manual = final.writeText "manual" "See ${self.exporter}";
      bridge = self.callPackage (
        { mkFrameTool, libframe, clock, exporter, reader }:
        mkFrameTool {
          name = "bridge";
          calls = [ clock exporter reader ];
          inherit libframe;
        }
      ) { };
    }
  );
}
