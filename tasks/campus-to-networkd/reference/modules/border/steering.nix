# Policy routing.
#
#    990  whatever the main table knows better than by a default route
#    995  from the cable's own address (uplink-watch.sh)
#    996  answers to connections that came in by the cable (translation.nix)
#   1000  and up: `steering` in the inventory. networkd keeps no order within one priority
{ config, lib, ... }:
with lib;
let
  selector =
    s:
    {
      From = s.from;
    }
    // optionalAttrs (s.to != null) { To = s.to; }
    // optionalAttrs (s.tcp != null || s.udp != null) {
      IPProtocol = if s.tcp != null then "tcp" else "udp";
      DestinationPort = defaultTo s.udp s.tcp;
    };

  # The main table prefers the research network for as long as that works.
  table = s: if s.uplink == "research" && !s.strict then "main" else s.uplink;

  steer = s: [ (selector s // { Table = table s; }) ] ++ optional s.strict (selector s // { Type = "prohibit"; });
in
{
  # On the loopback, since a link's rules go when its cable does.
  systemd.network.networks."10-lo".routingPolicyRules = [
    {
      Priority = 990;
      Table = "main";
      SuppressPrefixLength = 0;
    }
    {
      Priority = 996;
      FirewallMark = 2;
      Table = "cable";
    }
  ]
  ++ imap0 (n: rule: rule // { Priority = 1000 + n; }) (concatMap steer config.campus.steering);
}
