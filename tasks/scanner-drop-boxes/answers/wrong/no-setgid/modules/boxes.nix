{ host, lib, ... }:
let
  group = box: "box-${lib.substring 0 12 (builtins.hashString "sha256" box)}";
  folder = box: "/srv/scans/${lib.replaceStrings [ "%" ] [ "%%" ] box}";
  scanners = box: lib.attrNames (lib.filterAttrs (_: scanner: scanner.box == box) host.scanners);
in
{
  fileSystems."/srv" = {
    device = "/dev/disk/by-label/scans";
    fsType = "ext4";
  };

  users.groups = lib.mapAttrs' (
    box: entry: lib.nameValuePair (group box) { members = entry.readers ++ scanners box; }
  ) host.boxes;

  systemd.tmpfiles.rules = [
    "d /srv/scans 0755 root root"
  ]
  ++ lib.concatMap (box: [
    ''d "${folder box}" 0755 root root''
    ''d "${folder box}/inbox" 0770 root ${group box}''
  ]) (lib.attrNames host.boxes);
}
