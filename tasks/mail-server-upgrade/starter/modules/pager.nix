{ config, pkgs, ... }:
{
  systemd.services."page@" = {
    description = "Page on call about %i";
    serviceConfig = {
      Type = "oneshot";
      ExecStart = "${pkgs.curl}/bin/curl --fail --data-urlencode unit=%i https://pager.internal/${config.networking.hostName}";
    };
  };
}
