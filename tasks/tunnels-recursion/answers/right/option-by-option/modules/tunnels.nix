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
  each = f: lib.mapAttrs' (name: tunnel: lib.nameValuePair "tunnel-${name}" (f "tunnel-${name}" tunnel)) enabled;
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

  config = lib.mkIf (enabled != { }) {
    systemd.services = each (User: tunnel: {
      wantedBy = [ "multi-user.target" ];
      serviceConfig = {
        inherit User;
        ExecStart = "${lib.getExe pkgs.socat} TCP-LISTEN:${toString tunnel.port},fork TCP:${tunnel.to}";
      };
    });
    users.users = each (group: _: {
      inherit group;
      isSystemUser = true;
    });
    users.groups = each (_: _: { });
    networking.firewall.allowedTCPPorts = lib.concatMap (t: lib.optional t.public t.port) (lib.attrValues enabled);
  };
}
