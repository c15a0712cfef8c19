{
  nixpkgs ? <nixpkgs>,
}:
builtins.mapAttrs (
  name: host:
  import (nixpkgs + "/nixos/lib/eval-config.nix") {
    system = null;
    modules = [
      ./modules/base.nix
      ./modules/machine.nix
      ./modules/storage.nix
      ./modules/nginx.nix
      ./modules/sites
      (./hosts + "/${name}")
      {
        networking.hostName = name;
        networking.interfaces.eth0.ipv4.addresses = [ { inherit (host) address prefixLength; } ];
        system.stateVersion = host.stateVersion;
      }
    ];
  }
) (import ./inventory.nix)
