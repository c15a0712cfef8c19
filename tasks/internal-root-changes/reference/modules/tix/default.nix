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
    secrets = mkOption {
      type = types.listOf types.str;
      default = [ ];
      description = "The secrets that the programs on this host need.";
    };
    services = mkOption {
      type = types.attrsOf (types.attrsOf types.anything);
      default = { };
      description = "Each becomes systemd.services.tix-NAME, with the settings that all of ours have.";
    };
  };

  config = {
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
      PGSSLROOTCERT = config.pki.hostRoots;
      PGCONNECT_TIMEOUT = "5";
      SSL_CERT_FILE = "/etc/ssl/certs/ca-certificates.crt";
      PYTHONUTF8 = "1";
    };

    tix.secrets = [ "db-password" ];
    secrets = lib.genAttrs cfg.secrets (_: {
      group = "tix";
      mode = "0440";
    });

    systemd.tmpfiles.rules = [ "d /var/spool/tix 0750 tix tix" ];

    systemd.services = lib.mapAttrs' (
      name: service:
      lib.nameValuePair "tix-${name}" (
        lib.mkMerge [
          {
            inherit (cfg) path environment;
            after = [ "network.target" ];
            serviceConfig = {
              User = "tix";
              Group = "tix";
              UMask = "0027";
              StateDirectory = "tix";
              StateDirectoryMode = "0750";
              SyslogIdentifier = "tix-${name}";
              NoNewPrivileges = true;
              ProtectHome = true;
              ProtectSystem = "full";
            };
          }
          service
        ]
      )
    ) cfg.services;

    backup.folders.state = "/var/lib/tix";
  };
}
