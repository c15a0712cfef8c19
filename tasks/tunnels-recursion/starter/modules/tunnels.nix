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

  settingsFor =
    name: tunnel:
    lib.mkIf tunnel.enable {
      systemd.services."tunnel-${name}" = {
        wantedBy = [ "multi-user.target" ];
        serviceConfig = {
          ExecStart = "${pkgs.socat}/bin/socat TCP-LISTEN:${toString tunnel.port},fork TCP:${tunnel.to}";
          User = "tunnel-${name}";
        };
      };
      users.users."tunnel-${name}" = {
        isSystemUser = true;
        group = "tunnel-${name}";
      };
      users.groups."tunnel-${name}" = { };
      networking.firewall.allowedTCPPorts = lib.optional tunnel.public tunnel.port;
    };
in
{
  imports = lib.optional cfg.metrics ./metrics.nix;

  options.services.tunnels = {
    instances = mkOption {
      type = types.attrsOf (types.submodule instance);
      default = { };
    };
    metrics = lib.mkEnableOption "the exporter";
  };

  config = lib.mkMerge (lib.mapAttrsToList settingsFor cfg.instances);
}
