# Rate limits, and the hardware addresses of devices that don't answer ARP.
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
  systemd.network.networks = mapAttrs' (
    name: l:
    nameValuePair "40-${name}" {
      tokenBucketFilterConfig = mkIf (l.net.limit != null) {
        Parent = "root";
        Rate = "${toString l.net.limit}M";
        BurstBytes = "32K";
        LatencySec = "50ms";
      };
      extraConfig = concatStrings (
        mapAttrsToList (device: d: ''
          [Neighbor]
          Address=${site.address.${device}}
          LinkLayerAddress=${d.mac}
        '') (silentOn name l)
      );
    }
  ) site.routed;

  # networkd leaves a limit in place when it is taken out of its files.
  systemd.services.lift-limits = {
    description = "Removal of former rate limits";
    wantedBy = [ "multi-user.target" ];
    path = [ pkgs.iproute2 ];
    serviceConfig = {
      Type = "oneshot";
      RemainAfterExit = true;
    };
    script = ''
      for link in ${toString (attrNames (filterAttrs (_: l: l.net.limit == null) site.routed))}; do
        tc qdisc del dev $link root 2>/dev/null || true
      done
    '';
  };
}
