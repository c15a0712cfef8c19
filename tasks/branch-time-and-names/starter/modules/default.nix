{
  imports = [
    ./base.nix
    ./dns.nix
    ./hardware.nix
    ./mdns.nix
    ./time.nix
    ./vpn.nix
  ];
}
