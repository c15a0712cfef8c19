{ lib, ... }:
with import ./fields.nix lib;
let
  inherit (lib) types;

  route = record {
    to = required prefix "A prefix or an address, of either family.";
    via = maybe types.str "The next hop.";
    link = maybe interface "Needed if there is no next hop, or if it isn't in the prefix of one of the machine's links.";
    metric = maybe types.ints.positive "The lowest wins.";
    mtu = maybe types.ints.positive "The longest packet that gets through.";
    discard = flag "Refuse whatever has no other route in this prefix.";
  };

  stretch = record {
    machine = required types.str "Our end.";
    bridge = required interface "The bridge that is carried to the peers.";
    over = required interface "The link whose address the tunnel has.";
    id = required types.ints.positive "The VXLAN network identifier.";
    port = maybe types.port "The UDP port, if it isn't the one that Linux picks.";
    peers = many address4 "The far ends.";
  };

  steered = record {
    from = required prefix4 "The sender, before any translation.";
    to = maybe prefix4 "Only towards this.";
    tcp = maybe types.port "Only to this TCP port.";
    udp = maybe types.port "Only to this UDP port.";
    uplink = required (types.enum [
      "research"
      "cable"
    ]) "The way out.";
    strict = flag "Rather not at all than by the other uplink.";
  };

  forward = record {
    tcp = maybe types.port "The port on the cable's address.";
    udp = maybe types.port "Likewise.";
    to = required types.str "A machine or a device.";
    port = maybe types.port "The port there, if it is another.";
  };
in
{
  options.campus = {
    routes = named (types.listOf route) "Static routes, by machine.";
    stretches = named stretch "Networks that are carried to other buildings in VXLAN.";

    uplinks.research = {
      interface = required interface "The border's port.";
      address = required prefix4 "Ours on the link.";
      gateway = required address4 "Theirs.";
      address6 = required prefix "Ours. Their IPv6 router advertises itself, and changes without notice.";
      nat = required address4 "What private addresses leave as.";
      beacons = many address4 "The uplink works as long as one of them answers through it.";
    };

    uplinks.cable = {
      interface = required interface "The border's port.";
      mac = required mac "The hardware address in the contract.";
      class = required types.str "The vendor class in the contract.";
    };

    steering = many steered "Exceptions to the choice of uplink. They are tried from the top.";
    forwards = many forward "Ports that lead inside from the cable's address.";
  };
}
