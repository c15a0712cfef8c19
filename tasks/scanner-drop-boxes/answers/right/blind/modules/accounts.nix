{ host, lib, ... }:
let
  password = name: "/var/lib/secrets/${name}.hash";
in
{
  assertions = map (name: {
    assertion = !(host.staff ? ${name});
    message = "inventory: ${name} is both a scanner and a member of staff.";
  }) (lib.attrNames host.scanners);

  users.mutableUsers = false;
  # Grants nothing: access comes from each box's own groups, in boxes.nix.
  users.groups.scans = { };

  users.users =
    lib.mapAttrs (name: person: {
      isNormalUser = true;
      hashedPasswordFile = password name;
      openssh.authorizedKeys.keys = [ person.key ];
    }) host.staff
    // lib.mapAttrs (name: scanner: {
      isSystemUser = true;
      group = "scans";
      home = "/srv/scans/${scanner.box}";
      # Without a password the account is locked.
      hashedPasswordFile = if scanner.retired or false then null else password name;
    }) host.scanners;

  services.openssh.settings.DenyGroups = [ "scans" ];
}
