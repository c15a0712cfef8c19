# What our own programs have in common, on the app hosts and on the worker.
{
  config,
  lib,
  pkgs,
  ...
}:
let
  inherit (lib) mkOption types;
  inherit (config) fleet;
  cfg = config.tix;

  release = pkgs.runCommand "tix-apps" { } ''
    mkdir $out
    cp ${../../apps}/*.py $out/
    ${pkgs.python3}/bin/python3 -m compileall -q --invalidation-mode unchecked-hash $out
  '';
in
{
  imports = [ ./separation.nix ];

  options.tix = {
    command = mkOption {
      type = types.raw;
      readOnly = true;
      default = name: "${pkgs.python3}/bin/python3 -sS ${release}/${name}.py";
      description = "The command line that runs a program of apps/.";
    };
    path = mkOption {
      type = types.listOf types.package;
      default = [ pkgs.postgresql_18 ];
      description = "What the programs call.";
    };
    environment = mkOption {
      type = types.attrsOf types.str;
      description = "Variables that all of them get.";
    };
    services = mkOption {
      type = types.attrsOf (types.attrsOf types.anything);
      default = { };
      description = "Each becomes systemd.services.tix-NAME, with the settings that all of ours have.";
    };
  };

  config = {
    # No program runs as it. The worker logs in to it, and it owns what older generations wrote.
    users.users.tix = {
      isSystemUser = true;
      uid = 900;
      group = "tix";
      home = "/var/lib/tix";
      description = "Ticketing services";
    };
    users.groups.tix = {
      gid = 900;
      members = [ "backup" ];
    };

    tix.environment = {
      PGHOST = fleet.service "postgres";
      PGDATABASE = "tix";
      PGUSER = "tix";
      PGSSLMODE = "verify-full";
      PGSSLROOTCERT = config.pki.root;
      PGCONNECT_TIMEOUT = "5";
      SSL_CERT_FILE = "/etc/ssl/certs/ca-certificates.crt";
      PYTHONUTF8 = "1";
    };

    systemd.services = lib.mapAttrs' (
      name: service:
      lib.nameValuePair "tix-${name}" (
        lib.mkMerge [
          {
            inherit (cfg) path environment;
            # Not `requires`, by which a deployment would stop a settlement.
            wants = [ "prepare-tix.service" ];
            after = [
              "network.target"
              "prepare-tix.service"
            ];
            serviceConfig = cfg.sandbox (if name == "dump" then "paygate" else name) // {
              UMask = "0027";
              SyslogIdentifier = "tix-${name}";
              NoNewPrivileges = true;
              ProtectHome = true;
            };
          }
          service
        ]
      )
    ) cfg.services;

    backup.folders.state = "/var/lib/tix";
  };
}
