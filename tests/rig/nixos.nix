# A real NixOS host that gets its address, its names and its certificate from the network.
{ page }:
((import ../../src/nixbench/kit/nix/rig.nix).bootable (
  import <nixpkgs/nixos/lib/eval-config.nix> {
    system = "x86_64-linux";
    modules = [
      {
        system.stateVersion = "26.05";
        networking.firewall.allowedTCPPorts = [ 80 443 ];
        security.acme.acceptTerms = true;
        security.sudo.wheelNeedsPassword = false;
        users.users.ops = { isNormalUser = true; extraGroups = [ "wheel" ]; };
        services.nginx.enable = true;
        services.nginx.virtualHosts."shop.example.org" = {
          forceSSL = true;
          enableACME = true;
          locations."/".return = "200 ${page}";
          listenAddresses = [ "0.0.0.0" ];
        };
        services.nginx.virtualHosts.private = {
          listen = [ { addr = "0.0.0.0"; port = 8080; } ];
        };
      }
    ];
  }
))
