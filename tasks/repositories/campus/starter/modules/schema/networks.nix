{ lib, ... }:
with import ./fields.nix lib;
let
  inherit (lib) types;

  dhcp = record {
    pool = maybe (record {
      first = required types.ints.positive "The first host number that is lent.";
      last = required types.ints.positive "The last one.";
    }) "Without a pool, only registered hardware gets an address.";
    leaseTime = withDefault types.str "12h" "As dnsmasq writes it.";
    search = many types.str "Search domains after our own.";
    local = flag "The network's router serves it, and answers for names too. Otherwise it is relayed to ns1.";
  };

  network = record {
    description = required types.str "What is on it.";
    ipv4 = required prefix4 "Its prefix. Host 1 is the gateway.";
    ipv6 = maybe (types.strMatching "[0-9a-f:]+::/64") "Without one, our machines don't speak IPv6 there at all.";
    router = required types.str "The machine that is its gateway.";
    mtu = maybe (types.ints.between 1280 9000) "If it isn't 1500.";
    limit = maybe types.ints.positive "How many Mbit/s its router sends into it at most.";
    hidden = flag "Nobody else has a route to it, so its router masquerades for it.";
    dhcp = maybe dhcp "How addresses are handed out, if they are.";
  };

  link = record {
    network = required types.str "The network that it is on.";
    host = required types.ints.positive "The machine's number in that network.";
    aliases = many types.ints.positive "More numbers that it answers to, in IPv4 only.";
    mac = maybe mac "A hardware address in place of its own.";
    ports = many interface "Makes it a bridge of these interfaces.";
    on = maybe interface "Makes it a second face of that link, with a hardware address of its own.";
    dhcp = flag "It asks for its address, gateway and name servers. `host` is then what ns1 reserves for `mac`.";
  };

  machine = record {
    description = required types.str "What it is for.";
    installed = required types.str "The release that it was installed with.";
    gateway = maybe interface "The link whose network's gateway is its default route.";
    links = named link "By interface name.";
  };

  device = record {
    description = required types.str "What it is.";
    network = required types.str "The network that its address is from.";
    host = required types.ints.positive "Its number there.";
    mac = maybe mac "With one, it gets its address by DHCP where there is DHCP.";
    aliases = many types.str "More names for it.";
    silent = flag "It doesn't answer ARP, so its router has to know `mac`.";
    behind = maybe interface ''
      It keeps its address and its settings, but is plugged into this link of the lab gateway, which stands in for it
      on its own network and for that network towards it.
    '';
    pickup = maybe types.str "The rsync module on it from which the lab gateway collects data.";
    watch = maybe (types.either (types.enum [ "ping" ]) types.port) "How the status page tries it.";
  };

  permission = record {
    why = required (types.strMatching "[^\"]{1,120}") "Shown in the ruleset.";
    from = many types.str "Networks, machines, devices, prefixes, `campus`, `internet` or `anywhere`.";
    to = many types.str "Likewise.";
    tcp = many types.port "Destination ports.";
    udp = many types.port "Destination ports.";
    anything = flag "Every protocol and port.";
  };
in
{
  options.campus = {
    networks = named network "Our networks.";
    machines = named machine "The NixOS hosts.";
    devices = named device "Other things with a fixed address.";
    policy = many permission "What the routers let through, besides answers, ping and traceroute.";
  };
}
