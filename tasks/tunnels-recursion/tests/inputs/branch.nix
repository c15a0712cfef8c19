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
  services.tunnels = {
    metrics = lib.mkIf (config.networking.hostName != "edge") true;
    instances = {
      mail = {
        port = 2525;
        to = "mail.test:25";
        public = true;
      };
      ldap = {
        port = 3890;
        to = "ldap.${config.networking.domain}:389";
      };
      retired = {
        port = 7001;
        to = "gone.test:1";
        public = true;
      };
    };
  };
}
