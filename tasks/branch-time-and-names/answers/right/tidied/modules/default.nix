{
  imports = [
    ./base.nix
    ./dns.nix
    ./hardware.nix
    ./mdns.nix
    ./clock.nix
    ./vpn.nix
  ];
}
