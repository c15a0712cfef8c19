let
  inherit
    (import <nixpkgs/nixos/lib/eval-config.nix> {
      system = null;
      modules = [
        {
          nixpkgs.hostPlatform = "x86_64-linux";
        }
      ];
    })
    config
    ;
  exists = unit: config.systemd.units ? ${unit};
in
{
  old = exists "post-resume.target";
  new = exists "sleep-actions.service";
}
