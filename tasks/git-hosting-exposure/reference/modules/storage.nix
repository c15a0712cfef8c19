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

  # Git also refuses a repository that it reaches through a link of root's, as those in the store are.
  environment.etc.gitconfig.text = ''
    [safe]
      directory = /srv/git/projects/*
  '';
}
