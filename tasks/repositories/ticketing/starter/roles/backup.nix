{
  imports = [
    ../modules/backup/server.nix
    ../modules/backup/offsite.nix
  ];
}
