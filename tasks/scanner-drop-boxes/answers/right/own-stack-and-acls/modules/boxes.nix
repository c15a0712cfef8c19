{ host, lib, ... }:
let
  acl =
    box:
    lib.concatStringsSep "," (
      [ "d:g::---" ]
      ++ map (name: "u:${name}:rwx,d:u:${name}:r--") host.boxes.${box}.readers
      ++ map (name: "u:${name}:-wx") (scanners box)
    );
  folder = box: "/srv/scans/${lib.replaceStrings [ "%" ] [ "%%" ] box}";
  scanners = box: lib.attrNames (lib.filterAttrs (_: scanner: scanner.box == box) host.scanners);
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
    ''d "${folder box}" 0755 root root''
    ''d "${folder box}/inbox" 0770 root root''
    ''a "${folder box}/inbox" - - - - ${acl box}''
  ]) (lib.attrNames host.boxes);
}
