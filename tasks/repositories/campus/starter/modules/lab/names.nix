# Leases and names for the instruments. What isn't caught here goes to the name server of our own lease.
{
  config,
  lib,
  ip,
  site,
  ...
}:
let
  inherit (config.campus) names;

  served = lib.filterAttrs (_: link: link.net.dhcp != null) site.routed;

  leases = import ../services/leases.nix { inherit config lib ip site; } {
    networks = lib.mapAttrs' (_: link: lib.nameValuePair link.network link.net) served;
    nameServer = net: ip.nth net.ipv4 1;
  };
in
{
  services.dnsmasq = {
    enable = true;
    settings = leases // {
      interface = lib.attrNames site.routed;
      address =
        lib.mapAttrsToList (domain: host: "/${domain}/${site.address.${host}}") names.captured
        ++ map (domain: "/${domain}/") names.blocked;
      domain-needed = true;
      no-negcache = true;
      # resolvconf's list of domains is only read at the start, and would outlive the lease.
      conf-file = [ ];
    };
  };

  # Started earlier, it used to miss the bridge.
  systemd.services.dnsmasq = {
    wants = [ "network-online.target" ];
    after = [ "network-online.target" ];
  };

  networking.firewall.interfaces = lib.mapAttrs (_: _: {
    allowedTCPPorts = [ 53 ];
    allowedUDPPorts = [
      53
      67
    ];
  }) site.routed;
}
