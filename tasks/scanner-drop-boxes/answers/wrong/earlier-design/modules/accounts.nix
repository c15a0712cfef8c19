{ host, lib, ... }:
let
  password = name: "/var/lib/secrets/${name}.hash";
  boxGroup = import ./box-group.nix;
  boxesReadBy = name: lib.attrNames (lib.filterAttrs (_: box: lib.elem name box.readers) host.boxes);
in
{
  users.mutableUsers = false;
  users.groups = {
    # Only for retired scanners. It gives access to nothing.
    scans = { };
  }
  // lib.mapAttrs' (box: _: lib.nameValuePair (boxGroup box) { }) host.boxes;

  users.users =
    lib.mapAttrs (name: person: {
      isNormalUser = true;
      extraGroups = map boxGroup (boxesReadBy name);
      hashedPasswordFile = password name;
      openssh.authorizedKeys.keys = [ person.key ];
    }) host.staff
    // lib.mapAttrs (
      name: scanner:
      {
        isSystemUser = true;
        home = "/srv/scans/${scanner.box}";
      }
      // (
        if scanner.retired or false then
          {
            group = "scans";
            hashedPassword = "!";
          }
        else
          {
            group = boxGroup scanner.box;
            hashedPasswordFile = password name;
          }
      )
    ) host.scanners;

  services.openssh.settings.DenyUsers = lib.mkIf (host.scanners != { }) (lib.attrNames host.scanners);
}
