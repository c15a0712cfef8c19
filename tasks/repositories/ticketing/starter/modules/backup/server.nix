# Snapshots of the other hosts, in /srv/backup/HOST/TIME/FOLDER. Files that haven't changed are hard links.
{
  config,
  lib,
  pkgs,
  ...
}:
let
  plan = import ./plan.nix;
  root = "/srv/backup";
  hosts = lib.filter (host: plan ? ${host.role}) (lib.attrValues config.fleet.hosts);
  forEachHost = make: lib.listToAttrs (map (host: lib.nameValuePair "pull-${host.name}" (make host)) hosts);

  unpack = pkgs.writeShellScriptBin "snapshot-tar" ''
    set -euo pipefail
    if [ $# -lt 2 ]; then
      echo "usage: snapshot-tar HOST FOLDER [SNAPSHOT] >FILE.tar" >&2
      exit 2
    fi
    exec ${pkgs.gnutar}/bin/tar -C "${root}/$1/''${3:-latest}/$2" --numeric-owner -cf - .
  '';
in
{
  secrets.backup-key = { };
  environment.systemPackages = [ unpack ];
  systemd.tmpfiles.rules = [ "d ${root} 0700 root root" ];

  systemd.services = forEachHost (host: {
    description = "Back up ${host.name}";
    startAt = plan.${host.role}.at;
    restartIfChanged = false;
    unitConfig.RequiresMountsFor = root;
    path = [
      pkgs.openssh
      pkgs.rsync
    ];
    environment = {
      HOST = host.name;
      FOLDERS = toString plan.${host.role}.folders;
      KEEP = toString plan.${host.role}.keep;
      TARGET = "${root}/${host.name}";
      RSYNC_RSH = toString [
        "ssh -i ${config.secrets.backup-key.path}"
        "-o BatchMode=yes"
        "-o ConnectTimeout=10"
        "-o StrictHostKeyChecking=accept-new"
        "-o LogLevel=ERROR"
      ];
    };
    script = builtins.readFile ./pull.sh;
    serviceConfig = {
      Type = "oneshot";
      Nice = 10;
      IOSchedulingClass = "idle";
      TimeoutStartSec = "50min";
    };
  });

  checks = forEachHost (host: {
    description = "${host.name} was backed up in the last 26 hours";
    script = ''
      [ -n "$(find ${root}/${host.name}/latest -maxdepth 0 -mmin -1560)" ] || fail "it wasn't"
    '';
  });
}
