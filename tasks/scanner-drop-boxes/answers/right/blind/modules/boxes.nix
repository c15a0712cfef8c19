# Each box has two groups:
#
#   BOX        0750 root:ENTER  keeps out all but its readers, viewers and scanners
#   BOX/inbox  2775 root:WRITE  of those, readers and scanners may write
#
# Below that, ftp.nix makes folders 2775 and scans 0444. A change to the register only changes
# who is in the groups, so it applies to waiting scans without touching them.
{ host, lib, ... }:
let
  # Box names are too long and too free to be group names.
  group = name: role: "box-${lib.substring 0 16 (builtins.hashString "sha256" name)}-${role}";

  staff = lib.filter (name: host.staff ? ${name});
  scanners =
    name:
    lib.attrNames (
      lib.filterAttrs (_: scanner: !(scanner.retired or false) && scanner.box == name) host.scanners
    );

  # tmpfiles splits at spaces, and gives ' and % a meaning.
  quote = path: ''"${lib.replaceStrings [ "%" ] [ "%%" ] path}"'';

  # By mtime alone, which is when the upload ended. By default, reading a scan would keep it longer.
  age = box: if box.days or null == null then "-" else "mM:${toString box.days}d";
in
{
  assertions = map (name: {
    assertion = builtins.match ''\.{0,2}|.*[/"\].*'' name == null;
    message = "inventory: '${name}' can't be the name of a box's folder.";
  }) (lib.attrNames host.boxes);

  fileSystems."/srv" = {
    device = "/dev/disk/by-label/scans";
    fsType = "ext4";
  };

  users.groups = lib.concatMapAttrs (
    name: box:
    let
      writers = staff box.readers ++ scanners name;
    in
    {
      ${group name "enter"}.members = lib.unique (writers ++ staff (box.viewers or [ ]));
      ${group name "write"}.members = lib.unique writers;
    }
  ) host.boxes;

  systemd.tmpfiles.rules = [
    "d /srv/scans 0755 root root"
  ]
  ++ lib.concatLists (
    lib.mapAttrsToList (name: box: [
      "d ${quote "/srv/scans/${name}"} 0750 root ${group name "enter"}"
      "d ${quote "/srv/scans/${name}/inbox"} 2775 root ${group name "write"} ${age box}"
    ]) host.boxes
  );
}
