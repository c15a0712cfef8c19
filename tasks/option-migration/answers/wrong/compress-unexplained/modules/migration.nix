{
  config,
  options,
  lib,
  ...
}:
let
  path = name: lib.splitString "." "fleet.backup.${name}";
  old = options.fleet.backup.target;
  parts = lib.splitString ":" config.fleet.backup.target;
  # mkChangedOptionModule would forget the priority.
  carry = lib.mkOverride old.highestPrio;
in
{
  imports = [
    (lib.mkRenamedOptionModule (path "dirs") (path "paths"))
  ];

  options.fleet.backup.target = lib.mkOption { type = lib.types.str; };

  config = lib.mkIf old.isDefined {
    warnings = [ "fleet.backup.target is now fleet.backup.destination." ];
    fleet.backup.destination = {
      host = carry (lib.head parts);
      port = carry (if lib.length parts == 1 then 22 else lib.toInt (lib.last parts));
    };
  };
}
