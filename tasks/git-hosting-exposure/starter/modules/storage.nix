{
  fileSystems."/srv/git" = {
    device = "storage.internal:/export/git";
    fsType = "nfs";
    options = [
      "ro"
      "nfsvers=4.2"
    ];
  };

  # The owner of the repositories on the storage server. Git refuses to read them as anyone else.
  users.users.git = {
    isSystemUser = true;
    group = "git";
    uid = 2100;
  };
  users.groups.git.gid = 2100;
}
