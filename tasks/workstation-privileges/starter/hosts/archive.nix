{
  users.users.keeper = {
    isSystemUser = true;
    group = "backups";
  };
  users.groups.backups = { };

  fileSystems."/mnt/offsite" = {
    device = "archive@offsite.example.org:/";
    fsType = "sshfs";
    options = [
      "_netdev"
      "IdentityFile=/var/lib/offsite/key"
    ];
  };
}
