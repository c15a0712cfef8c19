{ host, lib, ... }:
let
  group = box: "box-${lib.substring 0 12 (builtins.hashString "sha256" box)}";
  folder = box: "/srv/scans/${lib.replaceStrings [ "%" ] [ "%%" ] box}";
  scanners = box: lib.attrNames (lib.filterAttrs (_: scanner: scanner.box == box) host.scanners);
  # Reading a scan renews its access time, which tmpfiles counts by default.
  age = entry: lib.optionalString (entry ? days) "${toString entry.days}d";
in
{
  fileSystems."/srv" = {
    device = "/dev/disk/by-label/scans";
    fsType = "ext4";
    options = [ "noatime" ];
  };

  users.groups = lib.concatMapAttrs (box: entry: {
    "${group box}-view".members = entry.viewers or [ ];
    ${group box}.members = entry.readers ++ scanners box;
  }) host.boxes;

  systemd.tmpfiles.rules = [
    "d /srv/scans 0755 root root"
  ]
  ++ lib.concatMap (box: [
    ''d "${folder box}" 0755 root root''
    ''d "${folder box}/inbox" 2770 root ${group box} ${age host.boxes.${box}}''
    ''a+ "${folder box}/inbox" - - - - g::rwx,g:${group box}-view:r-x,d:g::rwx,d:g:${group box}-view:r-x''
  ]) (lib.attrNames host.boxes);
}
