{
  config,
  lib,
  pkgs,
  ...
}:
let
  inherit (lib) mkOption types;
  cfg = config.services.tunnels;

  instance.options = {
    enable = mkOption {
      type = types.bool;
      default = true;
    };
    port = mkOption { type = types.port; };
    to = mkOption { type = types.str; };
    public = lib.mkEnableOption "opening the port";
  };

  enabled = lib.filterAttrs (_: tunnel: tunnel.enable) cfg.instances;
  perTunnel = f: lib.mapAttrs' (name: tunnel: lib.nameValuePair "tunnel-${name}" (f "tunnel-${name}" tunnel)) enabled;
in
{
  imports = [ ./metrics.nix ];

  options.services.tunnels = {
    instances = mkOption {
      type = types.attrsOf (types.submodule instance);
      default = { };
    };
    metrics = lib.mkEnableOption "the exporter";
  };

  # Which options are set must not depend on `config`; only their values may.
  config = {
    systemd.services = perTunnel (
      name: tunnel: {
        wantedBy = [ "multi-user.target" ];
        serviceConfig = {
          ExecStart = "${pkgs.socat}/bin/socat TCP-LISTEN:${toString tunnel.port},fork TCP:${tunnel.to}";
          User = name;
        };
      }
    );
    users.users = perTunnel (
      name: _: {
        isSystemUser = true;
        group = name;
      }
    );
    users.groups = perTunnel (_: _: { });
    networking.firewall.allowedTCPPorts = lib.concatMap (tunnel: lib.optional tunnel.public tunnel.port) (
      lib.attrValues enabled
    );
  };
}
