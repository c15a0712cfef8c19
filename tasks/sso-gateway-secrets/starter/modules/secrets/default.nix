{
  config,
  lib,
  pkgs,
  ...
}:
let
  inherit (lib) mkOption types;

  secret =
    { name, config, ... }:
    {
      options = {
        key = mkOption {
          type = types.str;
          description = "The vault key to write, for a file with only one value.";
        };
        template = mkOption {
          type = types.str;
          default = "{{${config.key}}}\n";
          description = "The file's text. Each {{KEY}} becomes that key's value, as it is.";
        };
        owner = mkOption {
          type = types.str;
          default = "root";
          description = "The one account that can read the file.";
        };
        reload = mkOption {
          type = types.listOf types.str;
          default = [ ];
          description = "Units to reload when the file changes.";
        };
        restart = mkOption {
          type = types.listOf types.str;
          default = [ ];
          description = "Units to restart when the file changes.";
        };
        path = mkOption {
          type = types.str;
          default = "/run/secrets/${name}";
          readOnly = true;
          description = "Where the file is.";
        };
      };
    };

  render = {
    wants = [ "network-online.target" ];
    after = [ "network-online.target" ];
    serviceConfig.Type = "oneshot";
    serviceConfig.ExecStart = "${lib.getExe pkgs.python3} ${./render.py} /etc/secrets.json";
  };
in
{
  options.fleet.secrets = mkOption {
    type = types.attrsOf (types.submodule secret);
    default = { };
    description = "Files that the agent writes from the vault.";
  };

  config = {
    environment.etc."secrets.json".text = builtins.toJSON (
      lib.mapAttrsToList (_: file: {
        inherit (file)
          path
          template
          owner
          reload
          restart
          ;
      }) config.fleet.secrets
    );

    systemd.services.secrets = lib.recursiveUpdate render {
      description = "Write the secrets";
      wantedBy = [ "multi-user.target" ];
      restartTriggers = [ config.environment.etc."secrets.json".source ];
      serviceConfig.RemainAfterExit = true;
    };

    systemd.services.secrets-refresh = render // {
      description = "Pick up rotated secrets";
      startAt = "hourly";
    };
  };
}
