{ host, lib, ... }:
{
  fileSystems."/srv" = {
    device = "/dev/disk/by-label/scans";
    fsType = "ext4";
  };

  systemd.tmpfiles.rules = [
    "d /srv/scans 0755 root root"
  ]
  ++ lib.concatMap (box: [
    "d /srv/scans/${box} 0755 root root"
    "d /srv/scans/${box}/inbox 0770 root scans"
  ]) (lib.attrNames host.boxes);
}
