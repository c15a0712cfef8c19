{
  config,
  host,
  lib,
  ...
}:
let
  inherit (config.fileSystems."/") device;
in
{
  config = lib.mkIf host.resetRoot {
    boot.initrd.systemd.services.reset-root = {
      requiredBy = [ "sysroot.mount" ];
      before = [ "sysroot.mount" ];
      after = [ "initrd-root-device.target" ];
      unitConfig.ConditionKernelCommandLine = "!keep-root";
      serviceConfig = {
        Type = "oneshot";
      };
      script = ''
        mkdir -p /pool
        mount -t btrfs -o subvolid=5 ${device} /pool
        if [ -e /pool/@previous ]; then
          btrfs subvolume delete --recursive /pool/@previous
        fi
        mv /pool/@root /pool/@previous
        btrfs subvolume snapshot /pool/@blank /pool/@root
        umount /pool
      '';
    };
  };
}
