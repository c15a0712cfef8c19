{
  users.users.own = { isSystemUser = true; group = "nogroup"; name = "k-own"; };
  users.groups.backups.members = [ "k-own" ];
}
