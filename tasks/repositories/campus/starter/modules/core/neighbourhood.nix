# One dnsmasq for three jobs: it relays DHCP to ns1, advertises the IPv6 prefixes, and serves the visitors, who are
# not to see our names.
{
  config,
  lib,
  ip,
  site,
  ...
}:
let
  withDhcp = lib.filterAttrs (_: link: link.net.dhcp != null) site.routed;
  served = lib.filterAttrs (_: link: link.net.dhcp.local) withDhcp;
  relayed = lib.filterAttrs (_: link: !link.net.dhcp.local) withDhcp;
  advertised = lib.filterAttrs (_: link: link.net.ipv6 != null) withDhcp;

  own = link: ip.nth link.net.ipv4 link.host;

  leases = import ../services/leases.nix { inherit config lib ip site; } {
    networks = lib.mapAttrs' (_: link: lib.nameValuePair link.network link.net) served;
    nameServer = net: ip.nth net.ipv4 1;
  };
in
{
  services.dnsmasq = {
    enable = true;
    resolveLocalQueries = false;
    settings = lib.mkMerge [
      leases
      {
        interface = lib.attrNames site.routed;
        dhcp-relay = lib.mapAttrsToList (_: link: "${own link},${site.address.ns1}") relayed;

        enable-ra = true;
        dhcp-range = lib.mapAttrsToList (_: link: "${(ip.parse link.net.ipv6).address},ra-only") advertised;
        quiet-ra = true;

        no-hosts = true;
        no-resolv = true;
        server = [ (lib.last config.campus.names.forwarders) ];
        # The page with the house rules.
        address = [ "/welcome.${config.campus.domain}/${site.address.www}" ];
        dhcp-lease-max = 1200;
      }
    ];
  };

  networking.firewall.interfaces =
    lib.mapAttrs (_: _: { allowedUDPPorts = [ 67 ]; }) relayed
    // lib.mapAttrs (_: _: {
      allowedTCPPorts = [ 53 ];
      allowedUDPPorts = [
        53
        67
      ];
    }) served;

  campus.listens.relay-answers = {
    from = [ "ns1" ];
    udp = [ 67 ];
  };
}
