{
  host,
  keys,
  lib,
  ...
}:
let
  inherit (host) unlock;
  netmask = import ../lib/netmask.nix lib unlock.prefixLength;
in
{
  config = lib.mkIf (unlock != null) {
    # The running host has to take a separate management port over, or it keeps the initrd's address and route.
    systemd.network.networks."40-${unlock.interface}" = lib.mkIf (unlock.interface != host.service.interface) {
      matchConfig.Name = unlock.interface;
      linkConfig.ActivationPolicy = "down";
    };

    boot.kernelParams = [
      "ip=${unlock.address}::${unlock.gateway}:${netmask}:${host.name}:${unlock.interface}:none"
    ];

    boot.initrd.systemd.network.enable = true;
    boot.initrd.network.ssh = {
      enable = true;
      port = 2222;
      hostKeys = [ "/state/ssh/initrd_ed25519_key" ];
      authorizedKeys = map (key: ''restrict,pty,command="systemctl default" ${key}'') keys.oncall;
    };
  };
}
