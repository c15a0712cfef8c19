{
  config,
  lib,
  pkgs,
  ...
}:
let
  inherit (config) fleet tix;
  outbox = "/var/spool/tix/outbox";
in
{
  tix.relayed.shop.command = tix.command "shop";
  tix.services.shop = {
    description = "Ticket shop";
    wantedBy = [ "multi-user.target" ];
    wants = [ "tix-paygate.service" ];
    after = [ "tix-paygate.service" ];
    environment.TIX_REDIS = "${fleet.service "sessions"}:6379";
    serviceConfig = {
      Type = "notify";
      Restart = "always";
      RestartSec = 1;
      LimitNOFILE = 16384;
      MemoryMax = "${toString (config.machine.memoryGiB * 512)}M";
    };
  };

  tix.secrets = [
    "redis-password"
    "session-key"
    "session-key.previous"
    "venues"
  ];
  secrets."session-key.previous".optional = true;
  secrets.venues.many = true;

  systemd.tmpfiles.rules = [
    "d /run/tix 0750 tix tix"
    "d ${outbox} 0750 tix tix"
  ];

  # A venue can have a poster fetched from any URL that it likes.
  firewall.confine.tix.flows = [
    "postgresql"
    "sessions"
  ];

  transfers.tix = {
    key = "collector";
    folders = { inherit outbox; };
    mayRemove = true;
  };

  checks.shop = {
    description = "The shop lists its events";
    severity = "page";
    path = [ pkgs.curl ];
    script = ''
      curl -fsS -m 10 -o /dev/null --unix-socket /run/tix/shop.sock http://shop/events
    '';
  };

  checks.outbox = {
    description = "No ticket has waited ten minutes to be collected";
    severity = "page";
    script = ''
      waiting=$(find ${outbox}/ -name '*.json' -mmin +10 | wc -l)
      [ "$waiting" = 0 ] || fail "$waiting have"
    '';
  };

  assertions = lib.singleton {
    assertion = fleet.withRole "worker" != [ ];
    message = "The shop's tickets would never be sent: the inventory has no worker.";
  };
}
