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
