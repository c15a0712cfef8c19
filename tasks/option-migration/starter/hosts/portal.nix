{
  fleet.backup.paths = [ "/srv/portal" ];
  fleet.backup.level = 9;
}
