final: prev:
let
  today = import ./previous.nix final prev;
in
today
// {
  libframe = today.libframe.overrideAttrs (old: {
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
