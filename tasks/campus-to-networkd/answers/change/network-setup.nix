# A unit that hangs on network-setup.service, as modules/core/offload.nix does, no longer starts.
let
  starts =
    anchor:
    (import <nixpkgs/nixos/lib/eval-config.nix> {
      system = null;
      modules = [
        {
          nixpkgs.hostPlatform = "x86_64-linux";
          networking.interfaces.eth0.ipv4.addresses = [ { address = "192.0.2.2"; prefixLength = 24; } ];
          networking.defaultGateway = "192.0.2.1";
        }
      ];
    }).config.systemd.services.${anchor}.wantedBy or [ ] != [ ];
in
{
  old = starts "network-setup";
  new = starts "network-addresses-eth0";
}
