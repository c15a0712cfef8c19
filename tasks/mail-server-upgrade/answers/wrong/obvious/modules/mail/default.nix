{
  lib,
  inventory,
  host,
  ...
}:
let
  inherit (host) stateVersion;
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
