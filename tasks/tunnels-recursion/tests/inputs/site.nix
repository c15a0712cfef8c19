# A site's file is a whole module.
{ config, site, ... }:
{
  imports = [ { time.timeZone = "Africa/Cairo"; } ];
  networking.nameservers = [ "10.3.0.53" ];
  services.tunnels.instances.ldap-EU_2.to = "ldap.${site}.${config.networking.hostName}:389";
}
