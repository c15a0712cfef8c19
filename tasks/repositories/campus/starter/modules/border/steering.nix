# Policy routing.
#
#    990  whatever the main table knows better than by a default route
#    995  from the cable's own address (cable-hook.sh)
#    996  answers to connections that came in by the cable (translation.nix)
#   1000  `steering` in the inventory
{ config, lib, ... }:
with lib;
let
  selector =
    s:
    "from ${s.from}"
    + optionalString (s.to != null) " to ${s.to}"
    + optionalString (s.tcp != null) " ipproto 6 dport ${toString s.tcp}"
    + optionalString (s.udp != null) " ipproto 17 dport ${toString s.udp}";

  # The main table prefers the research network for as long as that works.
  table = s: if s.uplink == "research" && !s.strict then "main" else s.uplink;

  steer = s: ''
    ip rule add pref 1000 ${selector s} lookup ${table s}
    ${optionalString s.strict "ip rule add pref 1000 ${selector s} prohibit"}
  '';
in
{
  networking.localCommands = ''
    for pref in 990 996 1000; do
      while ip rule del pref $pref 2>/dev/null; do :; done
    done

    ip rule add pref 990 lookup main suppress_prefixlength 0
    ip rule add pref 996 fwmark 0x2/0x2 lookup cable
    ${concatMapStrings steer config.campus.steering}
  '';
}
