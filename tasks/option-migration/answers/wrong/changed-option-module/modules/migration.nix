{
  config,
  options,
  lib,
  ...
}:
let
  path = name: lib.splitString "." "fleet.backup.${name}";
  parts = lib.splitString ":" config.fleet.backup.target;
in
{
  imports = [
    (lib.mkRenamedOptionModule (path "dirs") (path "paths"))
    (lib.mkRemovedOptionModule (path "compress") "Use fleet.backup.level.")
    (lib.mkChangedOptionModule (path "target") (path "destination") (_: {
      host = lib.head parts;
      port = if lib.length parts == 1 then 22 else lib.toInt (lib.last parts);
    }))
  ];
}
