{
  destinations = {
    bastion = {
      hostname = "bastion.example.org";
      port = 2222;
      identitiesOnly = true;
      identityFile = [ "~/.ssh/id_company" ];
      serverAliveInterval = 30;
    };

    forge = {
      host = "forge git.example.org";
      hostname = "git.example.org";
      user = "git";
      identitiesOnly = true;
      identityFile = [ "~/.ssh/id_forge" ];
      options.RequestTTY = "no";
    };

    internal = {
      host = "*.internal !vpn.internal";
      proxyJump = "bastion";
      sendEnv = [ "TICKET" ];
      options.StrictHostKeyChecking = "yes";
    };
  };

  git = {
    aliases.st = "status --short --branch";
    config = {
      init.defaultBranch = "main";
      url."forge:".insteadOf = [ "https://git.example.org/" ];
    };
  };
}
