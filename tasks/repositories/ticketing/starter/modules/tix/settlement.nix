{ config, lib, ... }:
let
  inherit (config) fleet tix;
  cfg = config.settlement;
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

    tix.secrets = [ "bank-key" ];

    tix.services.settle = {
      description = "Pay the venues";
      startAt = cfg.at;
      # The bank can take half an hour to answer, and has the batch all that time.
      restartIfChanged = false;
      environment = {
        SETTLE_BANK = fleet.partners.bank;
        SETTLE_COMMISSION = toString cfg.commission;
      };
      serviceConfig = {
        Type = "oneshot";
        ExecStart = tix.command "settle";
      };
    };

    checks.settlement = {
      description = "Venues were paid in the last five days";
      script = ''
        [ -n "$(find /var/lib/tix/statements/ -name '*.json' -mtime -5)" ] || fail "there is no such statement"
      '';
    };
  };
}
