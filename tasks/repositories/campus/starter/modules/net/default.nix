# What every machine's network is made of. Routers add ./router.nix.
{
  imports = [
    ./links.nix
    ./routes.nix
    ./resolver.nix
    ./listens.nix
  ];

  networking.useDHCP = false;
  networking.tempAddresses = "disabled";
  networking.nftables.enable = true;

  networking.dhcpcd = {
    # After a power cut the DHCP server is the last to come back. Nothing waits for it.
    wait = "background";
    extraConfig = ''
      ipv4only
      noipv4ll
      noarp
      nodelay
    '';
  };
}
