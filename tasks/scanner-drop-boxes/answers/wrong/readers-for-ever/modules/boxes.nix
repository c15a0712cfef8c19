{ host, lib, ... }:
let
  acl =
    box: entry:
    lib.concatStringsSep "," (
      [ "g::---,d:g::---" ]
      ++ map (name: "u:${name}:rwX,d:u:${name}:rwx") entry.readers
      ++ map (name: "u:${name}:r-X,d:u:${name}:r-x") (lib.subtractLists entry.readers entry.viewers or [ ])
      ++ map (name: "u:${name}:-wX,d:u:${name}:-wx") (scanners box)
    );
  folder = box: "/srv/scans/${lib.replaceStrings [ "%" ] [ "%%" ] box}";
  scanners = box: lib.attrNames (lib.filterAttrs (_: scanner: scanner.box == box) host.scanners);
  rules =
    box: entry:
    [
      ''d "${folder box}" 0755 root root''
      ''d "${folder box}/inbox" 0770 root root ${if entry ? days then "m:${toString (24 * entry.days)}h" else "-"}''
      ''a+ "${folder box}/inbox" - - - - ${acl box entry}''
    ];
in
{
  fileSystems."/srv" = {
    device = "/dev/disk/by-label/scans";
    fsType = "ext4";
  };

  systemd.tmpfiles.rules = [
    "d /srv/scans 0755 root root"
  ]
  ++ lib.concatLists (lib.mapAttrsToList rules host.boxes);
}
