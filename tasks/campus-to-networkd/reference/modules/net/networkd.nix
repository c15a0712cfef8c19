# A router's links and routes under systemd-networkd. The servers still use ./links.nix and ./routes.nix.
#
# networkd removes routes and rules that aren't in its files, which is what makes a deploy complete. It leaves the kernel's
# alone, so our tools add theirs with `proto kernel`.
{
  config,
  lib,
  pkgs,
  ip,
  site,
  ...
}:
let
  inherit (site) links;
  inherit (import ./plan.nix { inherit config lib ip site; }) v4 v6 speaks6 way discarded routed linkOf isOffLink;

  given = lib.filterAttrs (_: value: value != null);

  hardware = link: given { MTUBytes = if link.net.mtu == null then null else toString link.net.mtu; };

  network =
    name: link:
    lib.nameValuePair "40-${name}" {
      inherit name;
      linkConfig = hardware link // given { MACAddress = link.mac; };
      macvlan = lib.attrNames (lib.filterAttrs (_: face: face.on == name) links);
      networkConfig = {
        DHCP = if link.dhcp then "ipv4" else "no";
        # Static addresses answer from the other side while the cable is dead. A lease goes with the cable.
        ConfigureWithoutCarrier = !link.dhcp;
        LinkLocalAddressing = if speaks6 link then "ipv6" else "no";
        # networkd doesn't see that the sysctls have made this a router.
        IPv6AcceptRA = false;
      };
      dhcpV4Config = lib.mkIf link.dhcp {
        ClientIdentifier = "mac";
        UseMTU = true;
        UseDomains = true;
      };
      addresses =
        map (address: { Address = ip.show address; }) (lib.optionals (!link.dhcp) (v4 link))
        ++ lib.optional (speaks6 link) {
          Address = ip.show (v6 link);
          DuplicateAddressDetection = "none";
        };
    };

  ports =
    bridge: link:
    lib.genAttrs' link.ports (
      name:
      lib.nameValuePair "40-${name}" {
        inherit name;
        linkConfig = hardware link;
        networkConfig.Bridge = bridge;
      }
    );

  route = it: {
    "40-${linkOf it}".routes = [
      (given {
        Destination = ip.show (ip.parse it.to);
        Gateway = it.via;
        GatewayOnLink = if isOffLink it then true else null;
        Metric = it.metric;
        MTUBytes = if it.mtu == null then null else toString it.mtu;
      })
    ];
  };

  bridges = lib.filterAttrs (_: link: link.ports != [ ]) links;

  netdev =
    name: link:
    lib.nameValuePair "40-${name}" {
      netdevConfig = {
        Name = name;
        Kind = if link.on != null then "macvlan" else "bridge";
        # Without one a bridge takes its ports' lowest, which is what the instruments have learnt.
        MACAddress = lib.defaultTo "none" link.mac;
        Description = if link.on != null then "On ${link.on}" else link.network;
      };
      macvlanConfig = lib.mkIf (link.on != null) { Mode = "bridge"; };
    };

  # networkd neither deletes a device nor makes it anew when its file changes.
  reaper =
    file: it:
    lib.nameValuePair "netdev-${it.netdevConfig.Name}" {
      description = "Removal of ${it.netdevConfig.Name} when it changes";
      wantedBy = [ "multi-user.target" ];
      restartTriggers = [ config.systemd.network.units."${file}.netdev".text ];
      serviceConfig = {
        Type = "oneshot";
        RemainAfterExit = true;
        ExecStop = "-${pkgs.iproute2}/bin/ip link del ${it.netdevConfig.Name}";
      };
      before = [ "network.target" ];
    };
in
{
  networking.useNetworkd = true;
  # resolvconf stays: dnsmasq has port 53, and the domain controller's domain ends in .local.
  services.resolved.enable = false;
  # Nothing waits for a cable.
  systemd.network.wait-online.enable = false;

  systemd.network.networks = lib.mkMerge (
    [
      (lib.mapAttrs' network links)
      {
        # For what must not depend on any cable.
        "10-lo" = {
          name = "lo";
          routes = map (it: {
            Destination = ip.show (ip.parse it.to);
            Type = "unreachable";
            Metric = lib.defaultTo 4000 it.metric;
          }) discarded;
        };

        # Takes the addresses and the bridge from a card that has left the inventory.
        "90-spare" = {
          name = "*";
          linkConfig.ActivationPolicy = "manual";
          networkConfig = {
            LinkLocalAddressing = "no";
            IPv6AcceptRA = false;
          };
        };
      }
    ]
    ++ lib.optional (site.self.gateway != null) {
      "40-${site.self.gateway}".gateway = [
        (ip.nth way.net.ipv4 1)
      ]
      ++ lib.optional (speaks6 way) (ip.nth6 way.net.ipv6 1);
    }
    ++ lib.mapAttrsToList ports bridges
    ++ map route routed
  );

  systemd.network.netdevs = lib.mapAttrs' netdev (lib.filterAttrs (_: link: link.on != null) links // bridges);

  systemd.network.links = lib.mapAttrs' (
    name: _:
    lib.nameValuePair "40-${name}" {
      matchConfig.OriginalName = name;
      linkConfig.MACAddressPolicy = "none";
    }
  ) bridges;

  systemd.services = lib.mapAttrs' reaper config.systemd.network.netdevs;
}
