{
  services.prometheus.exporters.node = {
    enable = true;
    enabledCollectors = [ "systemd" ];
  };
  networking.firewall.allowedTCPPorts = [ 9100 ];
}
