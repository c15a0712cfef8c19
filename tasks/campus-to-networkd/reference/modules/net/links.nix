{
  config,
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

  inherit (import ./plan.nix { inherit config lib ip site; }) v4 v6 speaks6 way;

  scripted = mkIf (!config.networking.useNetworkd);
in
{
  networking.interfaces = scripted (mkMerge (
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
  ));

  networking.bridges = scripted (mapAttrs (_: l: { interfaces = l.ports; }) bridges);

  networking.macvlans = scripted (mapAttrs (_: l: {
    interface = l.on;
    mode = "bridge";
  }) faces);

  networking.defaultGateway = scripted (mkIf (site.self.gateway != null) (ip.nth way.net.ipv4 1));
  networking.defaultGateway6 = scripted (mkIf (site.self.gateway != null && speaks6 way) (ip.nth6 way.net.ipv6 1));

  boot.kernel.sysctl = mkMerge (
    mapAttrsToList (name: _: { "net.ipv6.conf.${name}.disable_ipv6" = 1; }) (filterAttrs (_: l: !speaks6 l) links)
    # Each face answers ARP for its own address only.
    ++ map (name: { "net.ipv4.conf.${name}.arp_ignore" = 1; }) (
      unique (attrNames faces ++ mapAttrsToList (_: l: l.on) faces)
    )
  );
}
