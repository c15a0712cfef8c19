{ pkgs, ... }:
{
  survey.hooks.modem-route = {
    on = "link";
    interface = "wwan0";
    path = [ pkgs.iproute2 ];
    script = "ip route replace 198.51.100.0/24 via 192.168.8.1 dev wwan0";
  };
}
