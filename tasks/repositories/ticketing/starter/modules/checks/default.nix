# A check is a few lines of shell that call `fail` if something is wrong. A timer runs them all and leaves the
# results for the node exporter; `checks` runs them for a person.
{
  config,
  lib,
  pkgs,
  ...
}:
let
  inherit (lib) mkOption types;

  results = "/var/lib/checks";

  check.options = {
    description = mkOption {
      type = types.str;
      description = "What holds when it passes.";
    };
    script = mkOption {
      type = types.lines;
      description = "Run by root.";
    };
    path = mkOption {
      type = types.listOf types.package;
      default = [ ];
      description = "What it needs beyond coreutils and findutils.";
    };
    severity = mkOption {
      type = types.enum [
        "page"
        "ticket"
      ];
      default = "ticket";
      description = "Whether somebody is woken.";
    };
  };

  program =
    name: each:
    pkgs.writeShellScript "check-${name}" ''
      export PATH=${
        lib.makeBinPath (
          each.path
          ++ [
            pkgs.coreutils
            pkgs.findutils
          ]
        )
      }
      fail() {
        echo "$*"
        exit 1
      }
      ${each.script}
    '';

  table = pkgs.writeText "checks.tsv" (
    lib.concatLines (
      lib.mapAttrsToList (
        name: each: "${name}\t${each.severity}\t${program name each}\t${each.description}"
      ) config.checks
    )
  );

  runner = pkgs.writeShellScriptBin "checks" ''
    export PATH=${pkgs.coreutils}/bin
    table=${table}
    ${builtins.readFile ./run.sh}
  '';
in
{
  options.checks = mkOption {
    type = types.attrsOf (types.submodule check);
    default = { };
    description = "What should hold on this host.";
  };

  config = {
    environment.systemPackages = [ runner ];

    systemd.services.checks = {
      description = "Run this host's checks";
      serviceConfig = {
        Type = "oneshot";
        ExecStart = "${runner}/bin/checks --metrics ${results}/checks.prom";
        StateDirectory = baseNameOf results;
        Nice = 10;
      };
    };

    systemd.timers.checks = {
      wantedBy = [ "timers.target" ];
      timerConfig = {
        OnActiveSec = "5min";
        OnUnitInactiveSec = "2min";
      };
    };

    services.prometheus.exporters.node = {
      enable = true;
      extraFlags = [
        "--collector.disable-defaults"
        "--collector.textfile.directory=${results}"
      ];
      enabledCollectors = [
        "cpu"
        "filesystem"
        "loadavg"
        "meminfo"
        "netdev"
        "textfile"
      ];
    };
  };
}
