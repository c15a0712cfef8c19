{ users.users.own = { isSystemUser = true; group = "backups"; name = "k-own"; }; }
