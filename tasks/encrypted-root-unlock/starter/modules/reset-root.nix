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
    boot.initrd.postResumeCommands = ''
      if ! grep -qw keep-root /proc/cmdline; then
        mkdir -p /pool
        mount -t btrfs -o subvolid=5 ${device} /pool
        btrfs subvolume delete --recursive /pool/@previous
        mv /pool/@root /pool/@previous
        btrfs subvolume snapshot /pool/@blank /pool/@root
        umount /pool
      fi
    '';
  };
}
