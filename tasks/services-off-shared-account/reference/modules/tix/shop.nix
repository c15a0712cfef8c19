{
  config,
  lib,
  pkgs,
  ...
}:
let
  inherit (config) fleet tix;
  outbox = "/var/spool/tix/outbox";
  socket = "/run/tix-shop/shop.sock";
  stopped = "/var/tmp/tix-stopped";
in
{
  tix.services.shop = {
    description = "Ticket shop";
    wantedBy = [ "multi-user.target" ];
    wants = [ "tix-paygate.service" ];
    after = [ "tix-paygate.service" ];
    environment.TIX_REDIS = "${fleet.service "sessions"}:6379";
    environment.SHOP_SOCKET = socket;
    serviceConfig = {
      # A dynamic user has a /var/tmp of its own.
      BindReadOnlyPaths = stopped;
      Type = "notify";
      ExecStart = tix.command "shop";
      Restart = "always";
      RestartSec = 1;
      LimitNOFILE = 16384;
      MemoryMax = "${toString (config.machine.memoryGiB * 512)}M";
    };
  };

  tix.programs.shop = [
    "db-password"
    "redis-password"
    "session-key"
    "session-key.previous"
    "venues"
  ];
  secrets."session-key.previous".optional = true;
  secrets.venues.many = true;

  tix.folders = {
    "/var/lib/tix/media".writers = [ "shop" ];
    ${outbox}.writers = [ "shop" ];
    ${stopped}.readers = [ "shop" ];
    ${dirOf socket} = {
      writers = [ "shop" ];
      acl = [ "u:nginx:rwX" ];
    };
  };

  # If it were cleaned away for its age, the shop would go on looking into the deleted one.
  systemd.tmpfiles.rules = [ "X ${stopped}" ];

  # A venue can have a poster fetched from any URL that it likes. These are the ids of dynamic users.
  firewall.confine."61184-65519".flows = [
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
      curl -fsS -m 10 -o /dev/null --unix-socket ${socket} http://shop/events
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
