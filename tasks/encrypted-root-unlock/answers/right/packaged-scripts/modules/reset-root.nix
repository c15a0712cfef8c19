{
  config,
  host,
  lib,
  pkgs,
  ...
}:
let
  reset = pkgs.writeShellScript "reset-root" ''
    ${pkgs.gnugrep}/bin/grep -qw keep-root /proc/cmdline && exit 0
    top=/run/top
    mkdir -p "$top"
    mount -o subvol=/ ${config.fileSystems."/".device} "$top" || exit 1
    btrfs subvolume delete -R "$top"/@previous
    mv "$top"/@root "$top"/@previous
    btrfs subvolume snapshot "$top"/@blank "$top"/@root
    umount "$top"
  '';
in
{
  boot.initrd.systemd = lib.mkIf host.resetRoot {
    storePaths = [
      reset
      "${pkgs.gnugrep}/bin/grep"
    ];
    services.blank-root = {
      wantedBy = [ "initrd.target" ];
      after = [ "initrd-root-device.target" ];
      before = [ "sysroot.mount" ];
      serviceConfig = {
        Type = "oneshot";
        RemainAfterExit = true;
        ExecStart = reset;
      };
    };
  };
}
