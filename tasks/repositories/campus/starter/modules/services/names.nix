# The inside view of our domain, and DHCP for every network that the core relays.
{
  config,
  lib,
  ip,
  site,
  ...
}:
with lib;
let
  inherit (config) campus;
  inherit (campus) names;

  records = mapAttrsToList (name: addresses: concatStringsSep "," ([ (site.fqdn name) ] ++ addresses)) site.addresses;

  # So that traceroute reads well: core-srv0 and so on.
  interfaces = concatLists (
    mapAttrsToList (
      machine: m:
      mapAttrsToList (
        name: l: "${site.fqdn "${machine}-${name}"},${ip.nth campus.networks.${l.network}.ipv4 l.host}"
      ) m.links
    ) (filterAttrs (_: m: length (attrNames m.links) > 1) campus.machines)
  );

  aliases = names.aliases // concatMapAttrs (name: d: genAttrs d.aliases (_: name)) campus.devices;

  leases = import ./leases.nix { inherit config lib ip site; } {
    networks = filterAttrs (_: n: n.dhcp != null && !n.dhcp.local) campus.networks;
    nameServer = _: site.address.ns1;
  };
in
{
  services.dnsmasq = {
    enable = true;
    settings = leases // {
      inherit (campus) domain;
      local = [ "/${campus.domain}/" ];
      no-hosts = true;
      no-resolv = true;
      domain-needed = true;
      bogus-priv = true;
      cache-size = 10000;
      local-ttl = 300;

      server = names.forwarders ++ mapAttrsToList (domain: server: "/${domain}/${server}") names.delegations;
      host-record = records ++ interfaces;
      cname = mapAttrsToList (alias: name: "${site.fqdn alias},${site.fqdn name}") aliases;
      srv-host = mapAttrsToList (
        name: s: "${site.fqdn name},${site.fqdn s.target},${toString s.port}"
      ) names.services;

      dhcp-lease-max = 2000;
    };
  };

  campus.listens.names = {
    from = [ "campus" ];
    tcp = [ 53 ];
    udp = [
      53
      67
    ];
  };

  assertions = mapAttrsToList (alias: name: {
    assertion = site.addresses ? ${name} && !site.addresses ? ${alias};
    message = "inventory: the alias ${alias} must be a new name for an existing one.";
  }) aliases;
}
