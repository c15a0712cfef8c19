{
  host,
  keys,
  lib,
  ...
}:
let
  inherit (host) service unlock;
in
{
  config = lib.mkIf (unlock != null) {
    # Not boot.initrd.network.enable: that copies the running host's network into
    # the initrd, and a locked host has to be silent on its service address.
    boot.initrd.systemd.network = {
      enable = true;
      networks."10-unlock" = {
        matchConfig.Name = unlock.interface;
        address = [ "${unlock.address}/${toString unlock.prefixLength}" ];
        gateway = [ unlock.gateway ];
        networkConfig.IPv6AcceptRA = false;
      };
    };

    # The unlock address and its default route must not outlive the initrd. Static
    # ones only go when the running host's networkd takes the port over, so a
    # separate management port needs a file there too.
    boot.initrd.network.flushBeforeStage2 = true;
    systemd.network.networks."40-${unlock.interface}" =
      lib.mkIf (unlock.interface != service.interface)
        {
          matchConfig.Name = unlock.interface;
          linkConfig = {
            ActivationPolicy = "down";
            RequiredForOnline = false;
          };
        };

    boot.initrd.network.ssh = {
      enable = true;
      port = 2222;
      hostKeys = [ "/state/ssh/initrd_ed25519_key" ];
      # systemctl only asks for the passphrase on a terminal, which `restrict` alone denies.
      authorizedKeys = map (key: ''restrict,pty,command="systemctl default" ${key}'') keys.oncall;
      # The default is root's key files on the running host.
      authorizedKeyFiles = [ ];
    };
  };
}
