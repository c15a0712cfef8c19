{
  lib,
  inventory,
  host,
  ...
}:
let
  # A standby holds its primary's data.
  origin = if host.mail ? standbyFor then inventory.${host.mail.standbyFor} else host;

  # Pin 14 called itself 26.05, but still had the old account and directory.
  stateVersion =
    if origin.mail.firstPin >= 15 then
      "26.05"
    else if lib.versionOlder origin.stateVersion "26.05" then
      origin.stateVersion
    else
      "25.11";
in
{
  imports = [
    ./server.nix
    ./volume.nix
    ./certificate.nix
    ./operations.nix
    (if host.mail ? standbyFor then ./standby.nix else ./backup.nix)
  ];

  services.stalwart = { inherit stateVersion; };

  # Stalwart went from SQLite to RocksDB for installations from 24.11 on.
  _module.args.usesSqlite = lib.versionOlder stateVersion "24.11";
}
