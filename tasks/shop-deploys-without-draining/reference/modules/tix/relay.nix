# Servers that hand over to their next release without dropping a request. See docs/deploying.md.
#
# The service runs relay.py, which a deploy leaves alone. That runs each release on a socket of its own, and keeps a link
# from the well-known socket to the newest.
{
  config,
  lib,
  pkgs,
  ...
}:
let
  cfg = config.tix.relayed;
  relay = "${pkgs.python3}/bin/python3 -IS ${./relay.py}";

  release =
    name: each:
    pkgs.writeText "tix-${name}.json" (
      builtins.toJSON {
        argv = lib.splitString " " each.command;
        inherit (config.systemd.services."tix-${name}") environment;
      }
    );
in
{
  options.tix.relayed = lib.mkOption {
    default = { };
    description = "Servers of `tix.services`. Each listens on /run/tix/NAME.sock, or where NAME_SOCKET says.";
    type = lib.types.attrsOf (
      lib.types.submodule {
        options.command = lib.mkOption {
          type = lib.types.str;
          description = "What runs one release of it.";
        };
      }
    );
  };

  config = {
    environment.etc = lib.mapAttrs' (name: each: lib.nameValuePair "tix/${name}.json" { source = release name each; }) cfg;

    tix.services = lib.mapAttrs (name: _: {
      restartIfChanged = false;
      serviceConfig.ExecStart = "${relay} run ${name}";
    }) cfg;

    systemd.services = lib.mapAttrs' (
      name: each:
      lib.nameValuePair "hand-over-${name}" {
        description = "Have tix-${name} run this generation's release";
        wantedBy = [ "multi-user.target" ];
        after = [ "tix-${name}.service" ];
        restartTriggers = [ (release name each) ];
        script = ''
          if [ -L /run/tix/${name}.sock ]; then
            ${relay} hand-over ${name}
          else
            # It was started by a generation from before the relay.
            systemctl restart tix-${name}.service
          fi
        '';
        serviceConfig = {
          Type = "oneshot";
          RemainAfterExit = true;
        };
      }
    ) cfg;
  };
}
