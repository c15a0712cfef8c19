{ config, ... }:
let
  inherit (config) fleet tix;
  logs = "/var/log/tix";
  ledger = "/var/lib/tix/ledger";
  socket = "/run/tix-paygate/paygate.sock";
in
{
  tix.programs.paygate = [ "psp-key" ];
  tix.environment.PAYGATE_SOCKET = socket;

  tix.folders = {
    ${logs}.writers = [ "paygate" ];
    "/var/lib/tix/dumps".writers = [ "paygate" ];
    ${ledger} = {
      writers = [ "paygate" ];
      acl = [
        "g::-"
        "g:tix:-"
      ];
    };
    ${dirOf socket} = {
      writers = [ "paygate" ];
      # To connect is to write. They can't replace it, since the folder is read-only for them.
      acl = [
        "g:as-shop:rwX"
        "g:as-tixctl:rwX"
      ];
    };
  };

  # If the gateway made the ledger, it would be for that user alone.
  tix.prepare = ''
    touch -a /var/lib/tix/ledger.db
    ${tix.handOver} adopt /var/lib/tix/ledger.db ${ledger}
  '';

  tix.services.paygate = {
    description = "Payment gateway";
    wantedBy = [ "multi-user.target" ];
    environment.PAYGATE_PROVIDER = fleet.partners.payments;
    serviceConfig = {
      Type = "notify";
      ExecStart = "${tix.command "paygate"} serve";
      Restart = "always";
      RestartSec = 1;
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
    # The group's bits are the ACL's mask.
    create = "0660 tix tix";
  };

  backup.folders.audit = logs;

  checks.ledger-dump = {
    description = "The ledger was dumped in the last three hours";
    script = ''
      [ -n "$(find /var/lib/tix/dumps/ledger.sql -mmin -180)" ] || fail "it wasn't"
    '';
  };
}
