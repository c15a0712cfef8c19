{
  fileSystems."/mnt/offsite" = {
    device = "archive@offsite.example.org:/";
    fsType = "sshfs";
    options = [
      "_netdev"
      "IdentityFile=/var/lib/offsite/key"
    ];
  };
}
