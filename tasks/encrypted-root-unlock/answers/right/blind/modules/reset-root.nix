{
  config,
  host,
  lib,
  utils,
  ...
}:
let
  inherit (config.fileSystems."/") device;
  deviceUnit = "${utils.escapeSystemdPath device}.device";
in
{
  config = lib.mkIf host.resetRoot {
    boot.initrd.systemd.services.reset-root = {
      description = "Start from a blank root";
      # Only wanted: a host on its old root is better than one that doesn't boot.
      wantedBy = [ "initrd.target" ];
      requires = [ deviceUnit ];
      after = [
        deviceUnit
        "systemd-hibernate-resume.service"
      ];
      before = [ "sysroot.mount" ];
      unitConfig = {
        DefaultDependencies = false;
        ConditionKernelCommandLine = "!keep-root";
      };
      serviceConfig = {
        Type = "oneshot";
        # Once a boot, although each SSH login starts initrd.target again.
        RemainAfterExit = true;
      };
      script = ''
        mkdir -p /pool
        mount -t btrfs -o subvolid=5 ${device} /pool
        trap 'umount /pool' EXIT

        # There is no @root if the power failed halfway through the last reset.
        if [ -e /pool/@root ]; then
          if [ -e /pool/@previous ]; then
            btrfs subvolume delete --recursive /pool/@previous
          fi
          mv /pool/@root /pool/@previous
        fi
        btrfs subvolume snapshot /pool/@blank /pool/@root
      '';
    };
  };
}
