{ host, lib, ... }:
let
  group = box: "box-${lib.substring 0 12 (builtins.hashString "sha256" box)}";
  folder = box: "/srv/scans/${lib.replaceStrings [ "%" ] [ "%%" ] box}";
  scanners = box: lib.attrNames (lib.filterAttrs (_: scanner: scanner.box == box) host.scanners);
  # Reading a scan renews its access time, which tmpfiles counts by default.
  age = entry: lib.optionalString (entry ? days) "b:${toString entry.days}d";
in
{
  fileSystems."/srv" = {
    device = "/dev/disk/by-label/scans";
    fsType = "ext4";
  };

  # Whoever gets into a box can read all of it, and its inbox's group can write as well.
  users.groups = lib.concatMapAttrs (box: entry: {
    "${group box}-in".members = entry.readers ++ entry.viewers or [ ] ++ scanners box;
    ${group box}.members = entry.readers ++ scanners box;
  }) host.boxes;

  systemd.tmpfiles.rules = [
    "d /srv/scans 0755 root root"
  ]
  ++ lib.concatMap (box: [
    ''d "${folder box}" 0750 root ${group box}-in''
    ''d "${folder box}/inbox" 2775 root ${group box} ${age host.boxes.${box}}''
  ]) (lib.attrNames host.boxes);
}
