# What a NixOS system gives up to boot on the rig: its kernel, its boot loader and its disks. The rest stays as it is.
{
  config,
  lib,
  pkgs,
  ...
}:
let
  off = lib.mkOverride 1 false;

  # A disk or a network share becomes a folder, which a judge can fill: /.volumes followed by its mount point.
  isVolume = fs: !lib.elem fs.fsType [ "tmpfs" "ramfs" "overlay" "none" ] && !lib.elem "bind" fs.options;
  keptOption =
    option:
    lib.elem option [ "ro" "noauto" "nofail" "noexec" "nosuid" "nodev" "_netdev" ]
    || builtins.match "x-systemd\\.(requires|after|before|wanted-by|required-by|requires-mounts-for)=.*" option != null;
  line =
    fs:
    lib.concatMapStringsSep " " (lib.replaceStrings [ " " ] [ "\\040" ]) (
      if isVolume fs then
        [ "/.volumes${fs.mountPoint}" fs.mountPoint "none" (lib.concatStringsSep "," ([ "bind" ] ++ lib.filter keptOption fs.options)) ]
      else
        [ (if fs.device == null then "none" else fs.device) fs.mountPoint fs.fsType (lib.concatStringsSep "," fs.options) ]
    );
  # The rig provides these, and the initrd would.
  mounted = lib.filter (fs: !lib.elem fs.mountPoint [ "/" "/nix" "/nix/store" "/usr" ]) config.system.build.fileSystems;
in
{
  _file = "nixbench's module for the rig";

  boot.kernel.enable = off;
  boot.initrd.enable = off;
  boot.modprobeConfig.enable = off;
  boot.loader.grub.enable = off;
  boot.loader.systemd-boot.enable = off;
  system.build.installBootLoader = lib.mkOverride 1 "/usr/rig/true";
  environment.etc."sysctl.d/55-nixos-aslr-entropy.conf".enable = off;
  systemd.shutdownRamfs.enable = off;
  systemd.coredump.enable = off;
  services.lvm.enable = off;
  environment.etc.fstab.text = lib.mkOverride 1 (lib.concatLines (map line mounted));

  # The kernel is shared, and of its devices only the network's are the host's.
  boot.specialFileSystems."/sys".enable = off;
  systemd.suppressedSystemUnits = [
    "sys-fs-fuse-connections.mount"
    "sys-kernel-config.mount"
    "sys-kernel-debug.mount"
    "sys-kernel-tracing.mount"
    "dev-hugepages.mount"
  ];
  systemd.services.systemd-udev-trigger.serviceConfig.ExecStart = [
    ""
    "udevadm trigger --action=add --subsystem-match=net"
  ];

  # Debian's dhcpcd and Avahi make system calls that NixOS forbids its own.
  systemd.packages = [
    (pkgs.writeTextDir "lib/systemd/system/dhcpcd.service.d/rig.conf" "[Service]\nSystemCallFilter=@chown\n")
    (pkgs.writeTextDir "lib/systemd/system/avahi-daemon.service.d/rig.conf" "[Service]\nSystemCallFilter=@privileged\n")
    # Debian's logrotate keeps its state in a folder, and would fail on the hour without one.
    (pkgs.writeTextDir "lib/systemd/system/logrotate.service.d/rig.conf" "[Service]\nStateDirectory=logrotate\n")
  ];

  # Debian's polkit runs as an account of another name than NixOS's.
  environment.etc.userdb = lib.mkIf config.security.polkit.enable {
    source = pkgs.runCommand "polkitd-account" { } ''
      mkdir $out
      echo '{"userName": "polkitd", "uid": 399, "gid": 399}' | tee $out/{polkitd,399}.user
      echo '{"groupName": "polkitd", "gid": 399}' | tee $out/{polkitd,399}.group
    '';
  };

  # Debian's sudo asks another PAM service for `sudo -i`.
  environment.etc."pam.d/sudo-i" = lib.mkIf config.security.sudo.enable { text = "@include sudo\n"; };

  # There is no screen, and nobody reads manuals here. Each would take programs that the rig doesn't have.
  console.enable = off;
  documentation.enable = off;
  fonts.fontconfig.enable = off;
  xdg.mime.enable = off;
  environment.stub-ld.enable = off;
  # It runs a formatter and a linter that Debian lacks. nginx itself still reads the file.
  services.nginx.validateConfigFile = off;

  # The gateway's, in place of Let's Encrypt.
  security.acme.defaults.server = lib.mkOverride 1 "https://acme.test/dir";
}
