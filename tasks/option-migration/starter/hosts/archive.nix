{
  imports = [ ../profiles/office.nix ];
  fleet.backup.dirs = [ "/srv/archive" ];
}
