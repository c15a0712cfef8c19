# The authority itself: openssl, a folder, and socat in front.
{
  config,
  lib,
  pkgs,
  ...
}:
let
  inherit (config) fleet pki;
  home = "/var/lib/ca";

  inherit (config.secrets) ca-key next-ca-key next-ca-certificate;

  # The roots share one index, so `ca revoke` and `ca list` needn't know who signed what.
  root = name: certificate: key: ''
    [${name}]
    certificate = ${certificate}
    private_key = ${key}
    database = ${home}/index.txt
    new_certs_dir = ${home}/issued
    crlnumber = ${home}/crlnumber
    rand_serial = yes
    unique_subject = no
    default_md = sha256
    default_crl_days = 45
    policy = names
  '';

  settings = pkgs.writeText "ca.cnf" ''
    ${root "old" pki.root ca-key.path}
    ${root "next" "${home}/next.crt" next-ca-key.path}
    [link]
    authorityKeyIdentifier = keyid

    [names]
    organizationalUnitName = optional
    commonName = supplied

    [scanner]
    basicConstraints = critical, CA:FALSE
    keyUsage = critical, digitalSignature
    extendedKeyUsage = clientAuth

    ${lib.concatMapStrings (host: ''
      [${host.name}]
      basicConstraints = critical, CA:FALSE
      keyUsage = critical, digitalSignature
      extendedKeyUsage = serverAuth, clientAuth
      subjectAltName = ${lib.concatMapStringsSep ", " (name: "DNS:${name}") host.names}

    '') (lib.attrValues fleet.hosts)}
  '';

  ca = pkgs.writeShellScriptBin "ca" ''
    set -euo pipefail
    export PATH=${
      lib.makeBinPath [
        pkgs.coreutils
        pkgs.gawk
        pkgs.gnused
        pkgs.openssl
        pkgs.util-linux
      ]
    }
    ${lib.toShellVars {
      inherit home;
      inherit (fleet) domain;
      settings = "${settings}";
      # The old root is the first in this file.
      old_certificate = pki.root;
      old_key = ca-key.path;
      next_certificate = next-ca-certificate.path;
      next_key = next-ca-key.path;
      hosts = toString (lib.attrNames fleet.hosts);
      host_days = toString pki.lifetimeDays;
    }}
    ${builtins.readFile ./ca.sh}
  '';

  listener = lib.concatStringsSep "," [
    "OPENSSL-LISTEN:${toString pki.renewalPort}"
    "fork"
    "reuseaddr"
    "verify=1"
    "cafile=${pki.hostRoots}"
    "cert=${pki.certificate}"
    "key=${pki.key}"
  ];
in
{
  users.users.ca = {
    isSystemUser = true;
    group = "ca";
    inherit home;
  };
  users.groups.ca.members = [ "backup" ];
  pki.readers = [ "ca" ];
  pki.reload = [ "ca-renewals.service" ];

  secrets = {
    ca-key.owner = "ca";
  }
  // lib.genAttrs [ "next-ca-key" "next-ca-certificate" ] (_: {
    owner = "ca";
    optional = true;
    # ops1 moves first, so that a host which knows only the new root can talk to it.
    onChange = "systemctl start ca-prepare.service pki-renew.service";
  });

  systemd.services.ca-prepare = {
    description = "Take up the new root, once it has been delivered";
    wantedBy = [ "pki-renew.service" ];
    before = [ "pki-renew.service" ];
    unitConfig.ConditionPathExists = [
      next-ca-key.path
      next-ca-certificate.path
      "!${home}/ready"
    ];
    serviceConfig = {
      Type = "oneshot";
      User = "ca";
      ExecStart = "${ca}/bin/ca prepare";
    };
  };

  environment.systemPackages = [ ca ];

  systemd.tmpfiles.rules = [
    "d ${home} 0750 ca ca"
    "d ${home}/issued 0750 ca ca"
    "d ${home}/moved 0750 ca ca"
    "f ${home}/index.txt 0640 ca ca"
    "f ${home}/crlnumber 0640 ca ca - 1000"
  ];

  systemd.services.ca-renewals = {
    description = "Renew hosts' certificates";
    wantedBy = [ "multi-user.target" ];
    after = [ "network.target" ];
    script = ''
      exec ${pkgs.socat}/bin/socat -t 30 ${listener} EXEC:'${ca}/bin/ca renewal'
    '';
    serviceConfig = {
      User = "ca";
      Restart = "always";
      RestartSec = 5;
      SuccessExitStatus = 143;
      UMask = "0027";
      NoNewPrivileges = true;
      PrivateTmp = true;
      ProtectSystem = "strict";
      ReadWritePaths = [ home ];
    };
  };

  # The vault reads the list from here, and delivers it to the edges as scanner-crl.
  systemd.services.ca-crl = {
    description = "Sign the list of revoked scanners again";
    startAt = "Mon 06:00";
    serviceConfig = {
      Type = "oneshot";
      User = "ca";
      ExecStart = "${ca}/bin/ca crl";
    };
  };

  backup.folders.ca = home;

  checks.root-certificate = {
    description = "The authority's own certificate has half a year left";
    path = [ pkgs.openssl ];
    script = ''
      openssl x509 -in ${pki.root} -noout -checkend ${toString (183 * 86400)} >/dev/null ||
        fail "$(openssl x509 -in ${pki.root} -noout -enddate)"
    '';
  };
}
