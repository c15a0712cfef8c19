{ config, host, ... }:
{
  imports = [
    ./server.nix
    ./state-version.nix
    ./volume.nix
    ./certificate.nix
    ./operations.nix
    (if host.mail ? standbyFor then ./standby.nix else ./backup.nix)
  ];

  _module.args.usesSqlite = config.services.stalwart.settings.store.db.type == "sqlite";
}
