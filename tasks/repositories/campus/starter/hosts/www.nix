{
  imports = [
    ../modules/services/web.nix
    ../modules/services/status.nix
  ];

  fileSystems."/srv/www" = {
    device = "/dev/disk/by-label/www";
    fsType = "ext4";
    options = [
      "nosuid"
      "noexec"
    ];
  };
}
