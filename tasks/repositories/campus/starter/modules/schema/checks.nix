# Mistakes in the inventory that have cost us an afternoon before.
{
  config,
  lib,
  ip,
  ...
}:
let
  cfg = config.campus;

  check = assertion: message: {
    inherit assertion;
    message = "inventory: ${message}";
  };
  each = set: f: lib.flatten (lib.mapAttrsToList f set);

  # Everything that takes an address.
  holders =
    lib.mapAttrsToList (name: device: {
      inherit name;
      inherit (device) network host mac;
    }) cfg.devices
    ++ each cfg.machines (
      machine: entry:
      each entry.links (
        name: link:
        map (host: {
          name = "${machine}'s ${name}";
          inherit (link) network;
          inherit host;
          mac = if host == link.host then link.mac else null;
        }) ([ link.host ] ++ link.aliases)
      )
    );

  shared =
    what: keyOf: list:
    each (lib.groupBy keyOf list) (
      key: group:
      check (lib.length group == 1) "${lib.concatMapStringsSep " and " (it: it.name) group} share the ${what} ${key}."
    );

  fits =
    holder:
    let
      net = cfg.networks.${holder.network};
      pool = if net.dhcp == null then null else net.dhcp.pool;
    in
    [
      (check (holder.host < ip.size net.ipv4 - 1) "${holder.name} lies outside ${net.ipv4}.")
      (check (
        pool == null || holder.host < pool.first || holder.host > pool.last
      ) "${holder.name} lies in the pool of ${holder.network}.")
    ];

  networks = each cfg.networks (
    name: net:
    [ (check (cfg.machines ? ${net.router}) "the router of ${name} is no machine.") ]
    ++ each (lib.filterAttrs (other: _: other > name) cfg.networks) (
      other: it: check (!ip.overlap net.ipv4 it.ipv4) "${name} and ${other} overlap."
    )
  );

  links = each cfg.machines (
    machine: entry:
    each entry.links (
      name: link: [
        (check (link.dhcp -> link.mac != null) "${machine}'s ${name} needs a `mac` for its reservation.")
        (check (link.dhcp -> link.aliases == [ ]) "${machine}'s ${name} can't have both a lease and aliases.")
        (check (
          link.on != null -> entry.links ? ${link.on} && link.mac != null && link.ports == [ ]
        ) "${machine}'s ${name} needs a link to be on, a `mac` and no ports.")
        (check (
          !lib.any (port: entry.links ? ${port}) link.ports
        ) "a port of ${machine}'s ${name} is also a link.")
      ]
    )
  );

  devices = each cfg.devices (
    name: device: [
      (check (device.silent -> device.mac != null) "${name} is silent, and needs a `mac`.")
      (check (
        device.behind != null -> cfg.machines.labgw.links ? ${device.behind}
      ) "${name} is behind a link that labgw doesn't have.")
      (check (!cfg.machines ? ${name}) "${name} is both a machine and a device.")
    ]
  );

  routes = each cfg.routes (
    machine:
    map (
      route:
      check (
        route.discard == (route.via == null && route.link == null)
      ) "${machine}'s route to ${route.to} needs either a way or `discard`."
    )
  );

  ports =
    map (it: check (it.tcp == null || it.udp == null) "steer TCP and UDP from ${it.from} in two entries.") cfg.steering
    ++ map (it: check ((it.tcp == null) != (it.udp == null)) "a forward to ${it.to} needs one port.") cfg.forwards;

  owners = each cfg.shares (
    name: share:
    map (team: check (cfg.teams ? ${team}) "the share ${name} names ${team}, which is no team.") (
      [ share.team ] ++ share.readers
    )
  );
in
{
  assertions = lib.flatten [
    (map fits holders)
    (shared "address" (it: "${it.network}/${toString it.host}") holders)
    (shared "hardware address" (it: it.mac) (lib.filter (it: it.mac != null) holders))
    (shared "id" (it: toString it.id) (lib.mapAttrsToList (name: team: team // { inherit name; }) cfg.teams))
    networks
    links
    devices
    routes
    ports
    owners
  ];
}
