{
  fileSystems."/var/lib/stalwart-mail" = {
    device = "/dev/disk/by-label/mail";
    fsType = "xfs";
  };

  users.users.stalwart-mail.uid = 925;
  users.groups.stalwart-mail.gid = 925;
}
