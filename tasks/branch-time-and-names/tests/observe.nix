{
  repo,
  lib,
  kit,
}:
let
  hosts = lib.mapAttrs (_: kit.shared) (import repo { });
  probe = f: host: f hosts.${host}.config;
  textOf = file: if file.text != null then file.text else file.source.text;
  etc =
    pattern: config:
    lib.mapAttrs' (_: file: lib.nameValuePair file.target (textOf file)) (
      lib.filterAttrs (_: file: file.enable && builtins.match pattern file.target != null) config.environment.etc
    );
  tunnels =
    config:
    lib.mapAttrs (_: tunnel: {
      inherit (tunnel) address autostart dns;
      peers = map (peer: { inherit (peer) allowedIPs endpoint; }) tunnel.peers;
    }) config.networking.wg-quick.interfaces;
in
{
  time = probe (config: {
    files = etc "systemd/timesyncd\\.conf(\\.d/.*\\.conf)?" config;
    pool = config.networking.timeServers;
  });

  timeUnit = probe (config: config.systemd.units."systemd-timesyncd.service".text);

  resolvedUnit = probe (config: config.systemd.units."systemd-resolved.service".text);

  names = probe (config: {
    files = etc "nsswitch\\.conf|mdns\\.allow" config;
    resolvedFiles = etc "systemd/resolved\\.conf(\\.d/.*\\.conf)?" config;
    delegates = etc "systemd/dns-delegate\\.d/.*" config;
    resolvConf = toString (config.environment.etc."resolv.conf".source or "");
    modules = map lib.getName config.system.nssModules.list;
    resolved = config.services.resolved.enable;
    tunnels = tunnels config;
    avahi = { inherit (config.services.avahi) enable ipv4 ipv6; };
  });

  complaints = probe (config: kit.failedAssertions config ++ config.warnings);
  whole = probe (config: {
    outline = kit.outline { inherit config; };
    same = {
      inherit (config.networking) nameservers hosts;
      inherit (config.services.avahi) publish wideArea reflector;
      resolved = config.services.resolved.enable;
      tunnels = tunnels config;
      nscd = config.services.nscd.enable;
    };
    resolve = config.services.resolved.settings.Resolve;
  });
  complete = host: kit.complete hosts.${host};
}
