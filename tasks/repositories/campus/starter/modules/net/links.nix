{
  lib,
  ip,
  site,
  ...
}:
with lib;
let
  inherit (site) links;

  bridges = filterAttrs (_: l: l.ports != [ ]) links;
  faces = filterAttrs (_: l: l.on != null) links;

  v4 =
    l:
    map (n: {
      address = ip.nth l.net.ipv4 n;
      # A second face must not attract its parent's traffic.
      prefixLength = if l.on != null then 32 else (ip.parse l.net.ipv4).prefixLength;
    }) ([ l.host ] ++ l.aliases);

  speaks6 = l: l.net.ipv6 != null && l.on == null && !l.dhcp;

  v6 = l: {
    address = ip.nth6 l.net.ipv6 l.host;
    prefixLength = 64;
  };

  way = links.${site.self.gateway};
in
{
  networking.interfaces = mkMerge (
    [
      (mapAttrs (_: l: {
        useDHCP = l.dhcp;
        macAddress = l.mac;
        mtu = l.net.mtu;
        ipv4.addresses = optionals (!l.dhcp) (v4 l);
        ipv6.addresses = optional (speaks6 l) (v6 l);
      }) links)
    ]
    ++ mapAttrsToList (_: l: genAttrs l.ports (_: { mtu = l.net.mtu; })) bridges
  );

  networking.bridges = mapAttrs (_: l: { interfaces = l.ports; }) bridges;

  networking.macvlans = mapAttrs (_: l: {
    interface = l.on;
    mode = "bridge";
  }) faces;

  networking.defaultGateway = mkIf (site.self.gateway != null) (ip.nth way.net.ipv4 1);
  networking.defaultGateway6 = mkIf (site.self.gateway != null && speaks6 way) (ip.nth6 way.net.ipv6 1);

  boot.kernel.sysctl = mkMerge (
    mapAttrsToList (name: _: { "net.ipv6.conf.${name}.disable_ipv6" = 1; }) (filterAttrs (_: l: !speaks6 l) links)
    # Each face answers ARP for its own address only.
    ++ map (name: { "net.ipv4.conf.${name}.arp_ignore" = 1; }) (
      unique (attrNames faces ++ mapAttrsToList (_: l: l.on) faces)
    )
  );
}
