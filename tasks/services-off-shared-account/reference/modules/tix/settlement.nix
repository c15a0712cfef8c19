{ config, lib, ... }:
let
  inherit (config) fleet tix;
  cfg = config.settlement;
  folder = "/var/lib/tix/settlement";
in
{
  options.settlement = {
    at = lib.mkOption {
      type = lib.types.str;
      default = "Mon..Fri 10:30";
      description = "When venues are paid. The bank takes batches on working days, until noon.";
    };
    commission = lib.mkOption {
      type = lib.types.ints.between 0 100;
      description = "What we keep of each sale, in per cent.";
    };
  };

  config = {
    assertions = lib.singleton {
      assertion = lib.length (fleet.withRole "worker") == 1;
      message = "Each worker would pay the venues in full. Give settlement to one of them first.";
    };

    tix.programs.settle = [
      "bank-key"
      "db-password"
    ];
    tix.folders = {
      ${folder}.writers = [ "settle" ];
      "/var/lib/tix/statements".writers = [ "settle" ];
    };

    tix.services.settle = {
      description = "Pay the venues";
      startAt = cfg.at;
      # The bank can take half an hour to answer, and has the batch all that time.
      restartIfChanged = false;
      environment = {
        SETTLE_MARK = "${folder}/settled";
        SETTLE_BANK = fleet.partners.bank;
        SETTLE_COMMISSION = toString cfg.commission;
      };
      serviceConfig = {
        Type = "oneshot";
        # Before each run, since one that an older generation started may end after the deployment.
        ExecStartPre = "+${tix.handOver} adopt /var/lib/tix/settled ${folder}";
      };
      # The program keeps the mark to itself. Not ExecStopPost, which a rollback would take away from a running job.
      script = ''
        trap '[ ! -O "$SETTLE_MARK" ] || chmod g+rw "$SETTLE_MARK"' EXIT
        ${tix.command "settle"}
      '';
    };

    checks.settlement = {
      description = "Venues were paid in the last five days";
      script = ''
        [ -n "$(find /var/lib/tix/statements/ -name '*.json' -mtime -5)" ] || fail "there is no such statement"
      '';
    };
  };
}
