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
in
{
  imports = [
    (lib.mkRenamedOptionModule (path "dirs") (path "paths"))
    (lib.mkRemovedOptionModule (path "compress") "Use fleet.backup.level.")
  ];

  options.fleet.backup.target = lib.mkOption { type = lib.types.str; };

  config = lib.mkIf old.isDefined {
    warnings = [ "fleet.backup.target is now fleet.backup.destination." ];
    fleet.backup.destination = {
      host = lib.mkDerivedConfig old (_: lib.head parts);
      port = lib.mkDerivedConfig old (_: lib.toInt (lib.elemAt (parts ++ [ "22" ]) 1));
    };
  };
}
