{
  config,
  lib,
  site,
  ...
}:
{
  imports = [
    { services.tunnels.instances.retired.enable = false; }
    { services.tunnels.instances.mail.port = lib.mkForce 2526; }
  ];
  networking.hostName = "desk-${site}";
  networking.nameservers = lib.mkAfter [ "10.9.0.53" ];
  networking.firewall = {
    allowedTCPPorts = [ 443 ];
    interfaces.wg0.allowedTCPPorts = [ 9100 ];
  };
  systemd.services.tunnel-mail.serviceConfig.Restart = "always";
  services.tunnels = {
    metrics = lib.mkIf (config.networking.hostName != "edge" && config.services.tunnels.instances ? mail) true;
    instances = {
      mail = {
        port = 2525;
        to = "mail.${config.networking.domain}:25";
        public = true;
      };
      ldap-EU_2.port = config.services.tunnels.instances.mail.port + 1;
      draft.enable = false;
      old-mail = {
        enable = false;
        port = 2526;
        to = "mail.${config.networking.domain}:25";
        public = true;
      };
      retired = {
        port = 7001;
        to = "gone.test:1";
        public = true;
      };
    };
  };
}
