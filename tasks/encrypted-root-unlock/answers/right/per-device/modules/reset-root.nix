{
  config,
  host,
  lib,
  pkgs,
  utils,
  ...
}:
let
  inherit (config.fileSystems."/") device;
in
{
  config = lib.mkIf host.resetRoot {
    boot.initrd.systemd.extraBin.grep = "${pkgs.gnugrep}/bin/grep";
    boot.initrd.systemd.services.reset-root = {
      requiredBy = [ "sysroot.mount" ];
      before = [ "sysroot.mount" ];
      after = [ "${utils.escapeSystemdPath device}.device" ];
      requires = [ "${utils.escapeSystemdPath device}.device" ];
      unitConfig.DefaultDependencies = false;
      serviceConfig = {
        Type = "oneshot";
        RemainAfterExit = true;
      };
      script = ''
        if grep -qw keep-root /proc/cmdline; then exit 0; fi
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
