{ lib, ... }:
{
  programs.ssh = {
    enableDefaultConfig = false;
    settings."*" = lib.mapAttrs (_: lib.mkDefault) {
      ForwardAgent = false;
      AddKeysToAgent = "no";
      Compression = false;
      ServerAliveInterval = 0;
      HashKnownHosts = false;
      UserKnownHostsFile = "~/.ssh/known_hosts";
      ControlMaster = "no";
      ControlPath = "~/.ssh/master-%r@%n:%p";
      ControlPersist = "no";
    };
  };
}
