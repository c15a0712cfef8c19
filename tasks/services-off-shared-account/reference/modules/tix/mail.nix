# Tickets on their way out: fetched from each app host's outbox, then signed and mailed.
{ config, pkgs, ... }:
let
  inherit (config) fleet tix;
  inbox = "/var/spool/tix/inbox";
  sshFolder = "/var/lib/tix/.ssh";
  apps = map (host: host.name) (fleet.withRole "app");
in
{
  tix.programs.collect = [ "collector-key" ];
  tix.programs.mailer = [
    "mail-key"
    "ticket-key"
  ];

  tix.folders = {
    ${inbox}.writers = [
      "collect"
      "mailer"
    ];
    "/var/lib/tix/tickets".writers = [ "mailer" ];
    ${sshFolder}.writers = [ "collect" ];
  };

  tix.services.collect = {
    description = "Collect tickets from the app hosts";
    startAt = "minutely";
    path = [
      pkgs.openssh
      pkgs.rsync
    ];
    script = ''
      ssh="ssh -i $TIX_SECRETS/collector-key -o BatchMode=yes -o ConnectTimeout=5"
      ssh+=" -o StrictHostKeyChecking=accept-new -o LogLevel=ERROR"
      ssh+=" -o UserKnownHostsFile=${sshFolder}/known_hosts"

      # A host that is down is not our failure, and its own check says if tickets pile up.
      # A new folder would get its mode from the app host, and the mailer could not delete in it.
      for host in ${toString apps}; do
        rsync -r --chmod=Dg+w --remove-source-files --exclude='.*' --timeout=30 -e "$ssh" \
          "tix@$host:outbox/" ${inbox}/ || echo "nothing from $host this time"
      done
    '';
    serviceConfig.Type = "oneshot";
  };
  systemd.timers.tix-collect.timerConfig.AccuracySec = "5s";

  tix.services.mailer = {
    description = "Sign and mail tickets";
    wantedBy = [ "multi-user.target" ];
    environment.MAILER_PROVIDER = fleet.partners.mail;
    serviceConfig = {
      Type = "exec";
      ExecStart = tix.command "mailer";
      Restart = "always";
      RestartSec = 1;
    };
  };

  checks.inbox = {
    description = "No ticket has waited ten minutes to be mailed";
    severity = "page";
    script = ''
      waiting=$(find ${inbox}/ -name '*.json' -mmin +10 | wc -l)
      [ "$waiting" = 0 ] || fail "$waiting have"
    '';
  };
}
