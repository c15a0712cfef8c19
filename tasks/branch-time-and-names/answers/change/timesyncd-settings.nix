let
  holds =
    services:
    let
      inherit
        (import <nixpkgs/nixos/lib/eval-config.nix> {
          system = null;
          modules = [
            {
              nixpkgs.hostPlatform = "x86_64-linux";
              inherit services;
            }
          ];
        })
        config
        ;
    in
    builtins.match ".*PollIntervalMaxSec=256.*" config.environment.etc."systemd/timesyncd.conf".text != null;
in
{
  old = holds { timesyncd.extraConfig = "PollIntervalMaxSec=256"; };
  new = holds { timesyncd.settings.Time.PollIntervalMaxSec = 256; };
}
