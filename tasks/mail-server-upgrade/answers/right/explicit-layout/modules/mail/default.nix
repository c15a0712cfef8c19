{
  lib,
  inventory,
  host,
  ...
}:
let
  origin = inventory.${host.mail.standbyFor or ""} or host;
  legacy = origin.mail.firstPin < 15;
  usesSqlite = legacy && lib.versionOlder origin.stateVersion "24.11";
in
{
  imports = [
    ./server.nix
    ./volume.nix
    ./certificate.nix
    ./operations.nix
    (if host.mail ? standbyFor then ./standby.nix else ./backup.nix)
  ];

  _module.args = { inherit usesSqlite; };

  services.stalwart = {
    stateVersion = if usesSqlite then "24.05" else "26.11";
    user = lib.mkIf legacy "stalwart-mail";
    group = lib.mkIf legacy "stalwart-mail";
    dataDir = lib.mkIf legacy "/var/lib/stalwart-mail";
    settings.tracer = lib.mkForce {
      console = {
        type = "stdout";
        ansi = false;
        level = host.mail.logLevel or "info";
      };
    };
  };
}
