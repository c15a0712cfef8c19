{ pkgs, station, ... }:
let
  inherit (station.interfaces.${station.instruments}) address;
in
{
  networking.firewall.interfaces.${station.instruments}.allowedUDPPorts = [ 4001 ];

  # socat exits at once if the address isn't on the interface yet.
  survey.linkServices.sensor-feed = station.instruments;
  systemd.services.sensor-feed = {
    description = "Spool the instruments' readings";
    serviceConfig = {
      User = "survey";
      # After a deploy, networkd may take a while to set a new address.
      Restart = "on-failure";
      RestartSec = 10;
      ExecStart = "${pkgs.socat}/bin/socat -u UDP4-RECV:4001,bind=${address} OPEN:/var/lib/survey/spool,creat,append";
    };
  };

  survey.hooks.start-instruments = {
    on = "link";
    interface = station.instruments;
    user = "survey";
    path = [ pkgs.socat ];
    script = "echo START | socat - UDP4-DATAGRAM:255.255.255.255:4000,broadcast,bind=${address}";
  };
}
