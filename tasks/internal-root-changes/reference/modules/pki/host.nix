# Every host has a certificate from our own authority, for both ends of a connection. The installer brings the
# first; after that the host shows its current one to get the next. See docs/certificates.md.
{
  config,
  lib,
  pkgs,
  ...
}:
let
  inherit (lib) mkOption types;
  cfg = config.pki;

  file =
    name: description:
    mkOption {
      type = types.str;
      default = "${cfg.directory}/${name}";
      readOnly = true;
      inherit description;
    };
in
{
  options.pki = {
    directory = mkOption {
      type = types.str;
      default = "/var/lib/pki";
      readOnly = true;
      description = "Certificates, and in ssh/ the public keys that may log in.";
    };
    root = file "root.crt" "Every root that we have had. Scanners are checked against it, and so is everybody after a rollback.";
    hostRoots = file "host-roots.crt" "The roots that a host's certificate may be from.";
    certificate = file "host.crt" "This host's certificate, and what links its root to the old one.";
    key = file "host.key" "Its key, which stays the same when the certificate is renewed.";

    readers = mkOption {
      type = types.listOf types.str;
      default = [ ];
      description = "Accounts that can read the key.";
    };
    reload = mkOption {
      type = types.listOf types.str;
      default = [ ];
      description = "Units to reload when the certificate has been renewed.";
    };
    renewalPort = mkOption {
      type = types.port;
      default = 8555;
      description = "Where the authority listens.";
    };
    lifetimeDays = mkOption {
      type = types.ints.positive;
      default = 60;
      description = "How long a host's certificate lasts. It is renewed when half of that is left.";
    };
  };

  config = {
    users.groups.pki = {
      gid = 2100;
      members = cfg.readers;
    };

    systemd.tmpfiles.settings."10-pki" = {
      ${cfg.directory}.d.mode = "0755";
      "${cfg.directory}/ssh".d.mode = "0755";
      # Until the authority has sent one.
      ${cfg.hostRoots}.L.argument = cfg.root;
      ${cfg.key}.z = {
        user = "root";
        group = "pki";
        mode = "0640";
      };
    };

    systemd.services.pki-renew = {
      description = "Fetch the roots, and renew this host's certificate";
      startAt = "04:10";
      after = [ "network.target" ];
      path = [
        pkgs.diffutils
        pkgs.openssl
        pkgs.socat
      ];
      environment = {
        AUTHORITY = "${config.fleet.service "ca"}:${toString cfg.renewalPort}";
        ROOT = cfg.root;
        HOST_ROOTS = cfg.hostRoots;
        CERTIFICATE = cfg.certificate;
        KEY = cfg.key;
        MARGIN = toString (cfg.lifetimeDays * 86400 / 2);
        RELOAD = toString cfg.reload;
      };
      script = builtins.readFile ./renew.sh;
      serviceConfig = {
        Type = "oneshot";
        ProtectSystem = "strict";
        ReadWritePaths = [ cfg.directory ];
        PrivateTmp = true;
      };
    };
    systemd.timers.pki-renew.timerConfig.RandomizedDelaySec = "40min";

    # The installer brings one root only.
    systemd.timers.pki-first-roots = {
      wantedBy = [ "timers.target" ];
      timerConfig = {
        Unit = "pki-renew.service";
        OnActiveSec = 0;
        AccuracySec = 1;
      };
    };

    checks.certificate = {
      description = "This host's certificate has two weeks left";
      path = [ pkgs.openssl ];
      script = ''
        openssl x509 -in ${cfg.certificate} -noout -checkend ${toString (14 * 86400)} >/dev/null ||
          fail "$(openssl x509 -in ${cfg.certificate} -noout -enddate)"
      '';
    };
  };
}
