{ config, lib, ... }:
{
  imports = [
    ./networkd.nix
    ./filter.nix
    ./link-extras.nix
    ./stretch.nix
  ];

  boot.kernel.sysctl = {
    "net.ipv4.conf.all.forwarding" = true;
    "net.ipv6.conf.all.forwarding" = true;

    # Hosts that learn a short cut go round the filter.
    "net.ipv4.conf.all.send_redirects" = false;
    "net.ipv4.conf.default.send_redirects" = false;
    "net.ipv4.conf.all.accept_redirects" = false;

    # Traceroute should show the address on the side that the packet came from.
    "net.ipv4.icmp_errors_use_inbound_ifaddr" = true;
  };

  # With two ways to some places, answers don't always come back the way we would send.
  networking.firewall.checkReversePath = "loose";

  # Traceroute to the router itself.
  networking.firewall.extraInputRules = "udp dport 33434-33534 reject";

  assertions = [
    {
      assertion = lib.any (net: net.router == config.networking.hostName) (lib.attrValues config.campus.networks);
      message = "${config.networking.hostName} forwards packets, but is no network's router.";
    }
  ];
}
