{ host, ... }:
{
  imports = [
    ./server.nix
    ./history.nix
    ./volume.nix
    ./certificate.nix
    ./operations.nix
    (if host.mail ? standbyFor then ./standby.nix else ./backup.nix)
  ];
}
