{
  services.prometheus.exporters.node = {
    enable = true;
    enabledCollectors = [ "systemd" ];
    # Every unit that is reported can raise an alert, so it is only these.
    extraFlags = [ "--collector.systemd.unit-include=(stalwart|mail-restore|restic-backups-mail).service" ];
  };

  services.fail2ban = {
    enable = true;
    jails.mail = {
      filter.Definition.failregex = "auth.failed.*remoteIp = <HOST>";
      settings = {
        journalmatch = "_SYSTEMD_UNIT=stalwart.service";
        port = "465,993";
      };
    };
  };

  users.users.oncall = {
    isNormalUser = true;
    extraGroups = [ "systemd-journal" ];
  };

  security.sudo.extraRules = [
    {
      users = [ "oncall" ];
      commands =
        map
          (verb: {
            command = "/run/current-system/sw/bin/systemctl ${verb} stalwart.service";
            options = [ "NOPASSWD" ];
          })
          [
            "start"
            "restart"
          ];
    }
  ];
}
