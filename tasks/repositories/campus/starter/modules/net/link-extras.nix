# What NixOS has no option for. It rides on the unit that sets the link's addresses, and so comes and goes with them.
{
  config,
  pkgs,
  lib,
  site,
  ...
}:
with lib;
let
  silentOn =
    name: l:
    filterAttrs (
      _: d: d.silent && (if d.behind != null then site.name == "labgw" && d.behind == name else d.network == l.network)
    ) config.campus.devices;
in
{
  systemd.services = mapAttrs' (
    name: l:
    nameValuePair "network-addresses-${name}" {
      path = [ pkgs.iproute2 ];
      postStart = ''
        tc qdisc del dev ${name} root 2>/dev/null || true
        ${optionalString (l.net.limit != null) ''
          tc qdisc add dev ${name} root tbf rate ${toString l.net.limit}mbit burst 32k latency 50ms
        ''}
        ip -4 neighbour flush dev ${name} nud permanent
        ${concatStrings (
          mapAttrsToList (device: d: ''
            ip neighbour replace ${site.address.${device}} lladdr ${d.mac} dev ${name} nud permanent
          '') (silentOn name l)
        )}
      '';
    }
  ) site.routed;
}
