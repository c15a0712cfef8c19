# The second uplink: a business cable line, with one address by DHCP and no IPv6.
{ config, pkgs, ... }:
let
  cfg = config.campus.uplinks.cable;
in
{
  networking.interfaces.${cfg.interface} = {
    useDHCP = true;
    macAddress = cfg.mac;
  };
  boot.kernel.sysctl."net.ipv6.conf.${cfg.interface}.disable_ipv6" = 1;

  networking.dhcpcd.extraConfig = ''
    interface ${cfg.interface}
    clientid
    vendorclassid ${cfg.class}
    metric 200
    nohook resolv.conf
  '';

  networking.dhcpcd.runHook = ''
    if [ "$interface" = ${cfg.interface} ]; then
      PATH=${pkgs.iproute2}/bin:${pkgs.coreutils}/bin:$PATH
      . ${./cable-hook.sh}
    fi
  '';

  systemd.tmpfiles.rules = [ "d /run/cable 0755 dhcpcd dhcpcd" ];
  systemd.services.dhcpcd.serviceConfig.ReadWritePaths = [ "/run/cable" ];
}
