{ host, lib, ... }:
let
  password = name: "/var/lib/secrets/${name}.hash";
in
{
  users.mutableUsers = false;
  users.groups.scans = { };

  users.users =
    lib.mapAttrs (name: person: {
      isNormalUser = true;
      extraGroups = [ "scans" ];
      hashedPasswordFile = password name;
      openssh.authorizedKeys.keys = [ person.key ];
    }) host.staff
    // lib.mapAttrs (name: scanner: {
      isSystemUser = true;
      group = "scans";
      hashedPasswordFile = password name;
    }) host.scanners;
}
