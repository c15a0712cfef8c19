{ config, ... }:
let
  inherit (config) fleet tix;
  logs = "/var/log/tix";
in
{
  tix.secrets = [ "psp-key" ];

  tix.relayed.paygate.command = "${tix.command "paygate"} serve";
  tix.services.paygate = {
    description = "Payment gateway";
    wantedBy = [ "multi-user.target" ];
    environment.PAYGATE_PROVIDER = fleet.partners.payments;
    serviceConfig = {
      Type = "notify";
      Restart = "always";
      RestartSec = 1;
      LogsDirectory = "tix";
      LogsDirectoryMode = "0750";
    };
  };

  # A copy of a live SQLite file is worth nothing, so this is what the backup takes.
  tix.services.dump = {
    description = "Dump the payment ledger";
    startAt = "*:50";
    after = [ "tix-paygate.service" ];
    serviceConfig = {
      Type = "oneshot";
      ExecStart = "${tix.command "paygate"} dump";
      Nice = 10;
    };
  };

  services.logrotate.settings.tix-audit = {
    files = "${logs}/audit.log";
    frequency = "daily";
    # Our contract with the payment provider says thirteen months.
    rotate = 400;
    dateext = true;
    compress = true;
    delaycompress = true;
    su = "tix tix";
    create = "0640 tix tix";
  };

  backup.folders.audit = logs;

  checks.ledger-dump = {
    description = "The ledger was dumped in the last three hours";
    script = ''
      [ -n "$(find /var/lib/tix/dumps/ledger.sql -mmin -180)" ] || fail "it wasn't"
    '';
  };
}
