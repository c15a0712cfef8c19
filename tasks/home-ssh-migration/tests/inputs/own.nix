{ lib, ... }:
{
  programs.ssh.settings = {
    "*" = {
      Compression = true;
      ControlPath = "~/.ssh/sockets/%C";
      HashKnownHosts = true;
      UpdateHostKeys = "ask";
    };
    app = {
      User = "me";
      IdentityFile = lib.mkForce [ "~/.ssh/id_mine" ];
      SetEnv.EDITOR = "vi";
    };
    db = {
      Port = lib.mkForce 2022;
      ConnectTimeout = 3;
    };
    vendor = {
      Compression = false;
      LocalForward = "7000 localhost:7000";
      ProxyJump = "home";
      CertificateFile = "~/.ssh/mine-cert.pub";
    };
    "lab-*" = {
      ForwardX11 = false;
      CheckHostIP = true;
      IdentityFile = "~/.ssh/id_lab";
      SendEnv = [ "TERM_PROGRAM" ];
    };
    # Spelt as `ssh -G` prints them.
    partner = {
      port = 2020;
      proxyjump = "home";
      compression = false;
      identityfile = [
        "~/.ssh/id_partner"
        "~/.ssh/id_spare"
      ];
    };
    zoo = lib.hm.dag.entryBefore [ "fleet" ] {
      header = "Host *.fleet.internal app";
      User = "keeper";
      Port = 2200;
    };
    cache = {
      header = "Host db* *.fleet.internal";
      User = "cache";
      LogLevel = "ERROR";
    };
  };
  programs.git.settings = {
    user.email = lib.mkForce "own@example.org";
    core.editor = "vi";
    alias.last = "log -1";
    credential.helper = [ "mine" ];
  };
  programs.delta.enableGitIntegration = false;
}
