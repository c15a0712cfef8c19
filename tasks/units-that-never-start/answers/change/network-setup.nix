let
  inherit
    (import <nixpkgs/nixos/lib/eval-config.nix> {
      system = null;
      modules = [
        {
          nixpkgs.hostPlatform = "x86_64-linux";
          networking.interfaces.eth0 = { };
        }
      ];
    })
    config
    ;
  exists = unit: config.systemd.units ? ${unit};
in
{
  old = exists "network-setup.service";
  new = exists "network-addresses-eth0.service";
}
