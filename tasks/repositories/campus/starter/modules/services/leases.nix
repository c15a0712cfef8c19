# dnsmasq's settings for leasing addresses on some networks. ns1, the core and the lab gateway all use it.
{
  config,
  lib,
  ip,
  site,
}:
{ networks, nameServer }:
let
  inherit (config) campus;

  range =
    name: net:
    let
      inherit (net.dhcp) pool;
      span =
        if pool == null then
          "${ip.nth net.ipv4 0},static"
        else
          "${ip.nth net.ipv4 pool.first},${ip.nth net.ipv4 pool.last}";
    in
    "set:${name},${span},${ip.netmask net.ipv4},${net.dhcp.leaseTime}";

  options =
    name: net:
    map (option: "tag:${name},option:${option}") (
      [
        "router,${ip.nth net.ipv4 1}"
        "dns-server,${nameServer net}"
        "domain-name,${campus.domain}"
        "domain-search,${lib.concatStringsSep "," ([ campus.domain ] ++ net.dhcp.search)}"
      ]
      ++ lib.optional (name != "guest") "ntp-server,${site.address.ns1}"
      ++ lib.optional (net.mtu != null) "mtu,${toString net.mtu}"
    );

  reservation =
    name: it:
    lib.optional (
      it.mac != null && networks ? ${it.network}
    ) "${it.mac},${ip.nth campus.networks.${it.network}.ipv4 it.host},${name}";

  leasedLinks = machine: lib.filter (link: link.dhcp) (lib.attrValues machine.links);
in
{
  dhcp-authoritative = true;
  dhcp-range = lib.mapAttrsToList range networks;
  dhcp-option = lib.concatLists (lib.mapAttrsToList options networks);
  dhcp-host = lib.flatten (
    lib.mapAttrsToList reservation campus.devices
    ++ lib.mapAttrsToList (name: machine: map (reservation name) (leasedLinks machine)) campus.machines
  );
  # A laptop once called itself wpad.
  dhcp-name-match = [
    "set:impostor,wpad"
    "set:impostor,isatap"
  ];
  dhcp-ignore-names = "tag:impostor";
}
