{
  destinations = {
    bastion.identityFile = [ "~/.ssh/id_platform" ];

    staging = {
      host = "*.staging.internal";
      before = [ "internal" ];
      user = "deploy";
      checkHostIP = false;
      setEnv.STAGE = "staging";
      options = {
        StrictHostKeyChecking = "accept-new";
        ControlMaster = "auto";
        ControlPersist = "10m";
      };
    };

    consoles = {
      match = "host 10.9.* user root";
      after = [ "internal" ];
      proxyCommand = "ssh -W %h:%p bastion";
      options.HostKeyAlgorithms = "+ssh-rsa";
    };
  };

  git = {
    aliases.graph = "log --graph --oneline";
    config.pull.rebase = true;
  };
}
