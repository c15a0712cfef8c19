{
  repo,
  inputs,
  lib,
  system,
}:
let
  hostOverlay = _: prev: {
    libframe = prev.libframe.overrideAttrs (old: {
      patches = old.patches ++ [ (inputs + "/host.patch") ];
      postInstall = "echo a step of the host";
      passthru = { };
    });
    meters = prev.meters.overrideScope (
      self: super: {
        reader = super.reader.overrideAttrs { hostSetting = "on"; };
        exporter = super.exporter.overrideAttrs { hostSetting = "on"; };
        probe = self.callPackage (
          { mkFrameTool, libframe, alerts }:
          mkFrameTool {
            name = "probe";
            calls = [ alerts ];
            inherit libframe;
          }
        ) { };
      }
    );
  };
  retune = _: prev: {
    meters = prev.meters.overrideScope (
      _: super:
      { reader = super.reader.override { tries = 9; }; }
      // lib.optionalAttrs (super ? clock) { clock = super.clock.overrideAttrs { hostSetting = "on"; }; }
    );
  };
  # Nothing of what was there is left to go back to.
  replace = final: prev: {
    libframe = final.writeText "libframe-fork" "";
    meters = prev.meters.overrideScope (
      _: _: lib.genAttrs [ "libframe" "reader" "exporter" "alerts" "clock" ] (name: final.writeText "${name}-fork" "")
    );
  };
  otherSystem = if system == "aarch64-linux" then "x86_64-linux" else "aarch64-linux";
  vendorOn =
    system:
    import <nixpkgs> {
      inherit system;
      config = { };
      overlays = [ (import (repo + "/vendor/overlay.nix")) ];
    };
  sets = {
    plain = import repo { inherit system; };
    host = import repo {
      inherit system;
      extraOverlays = [ hostOverlay ];
    };
    retuned = import repo {
      inherit system;
      extraOverlays = [ retune hostOverlay ];
    };
    replaced = import repo {
      inherit system;
      extraOverlays = [ replace ];
    };
    vendor = vendorOn system;
    foreign = import repo { system = otherSystem; };
    foreignVendor = vendorOn otherSystem;
  };
  find = set: path: lib.getAttrFromPath (lib.splitString "." path) sets.${set};
in
{
  patches = set: map (patch: builtins.head (lib.splitString "\n" (builtins.readFile patch))) sets.${set}.libframe.patches;
  path = set: name: (find set name).outPath;
  package = find;
  attribute = set: name: key: (find set name).drvAttrs.${key} or null;
  anyScript = sets.vendor.writeText "any" sets.vendor.stdenvNoCC.shell;
  patchFiles = set: map (patch: "${patch}") sets.${set}.libframe.patches;
  programs = names: lib.concatMapStringsSep "\n" (name: let tool = find "plain" name; in "${tool}/bin/${tool.name}") names;
}
