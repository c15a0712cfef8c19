{ host, ... }:
{
  networking = {
    hostName = host.name;
    nftables.enable = true;
    interfaces.eth0.ipv4.addresses = [
      {
        inherit (host) address;
        prefixLength = 24;
      }
    ];
  };

  system.stateVersion = host.stateVersion;
}
