{ host, lib, ... }:
let
  boxGroup = import ./box-group.nix;
  # tmpfiles splits at spaces, takes ' for a quote and expands %.
  quote = path: ''"${lib.replaceStrings [ "%" ] [ "%%" ] path}"'';
in
{
  fileSystems."/srv" = {
    device = "/dev/disk/by-label/scans";
    fsType = "ext4";
  };

  systemd.tmpfiles.rules = [
    "d /srv/scans 0755 root root"
  ]
  ++ lib.concatMap (box: [
    # The scanners' chroot, which they must not be able to write to.
    "d ${quote "/srv/scans/${box}"} 0750 root ${boxGroup box}"
    "d ${quote "/srv/scans/${box}/inbox"} 2770 root ${boxGroup box}"
  ]) (lib.attrNames host.boxes);
}
