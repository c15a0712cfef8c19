{ lib, ... }:
{
  nixpkgs.overlays = [
    (final: prev: {
      hello = prev.hello // {
        marks = prev.hello.marks or [ ] ++ [ "first" ];
      };
      tmux = prev.tmux.override { withSixel = true; };
      socat = prev.socat.overrideAttrs (old: {
        configureFlags = old.configureFlags or [ ] ++ [ "--enable-system" ];
      });
    })
  ];
  # A package needn't have `meta`.
  home.packages = [
    (derivation {
      name = "bare";
      system = "none";
      builder = "none";
    })
  ];
  nixpkgs.config = {
    permittedInsecurePackages = [ "home-legacy-1" ];
    blocklistedLicenses = [ lib.licenses.eupl11 ];
    rocmSupport = true;
  };
}
