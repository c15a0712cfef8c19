{ lib, options, ... }:
{
  programs.ssh = {
    # What Home Manager used to supply. Even ssh's own defaults have to be spelled out,
    # or IT's /etc/ssh/ssh_config (docs/it-ssh_config) would take over.
    settings."*" = {
      AddKeysToAgent = lib.mkDefault "no";
      Compression = lib.mkDefault false;
      ControlMaster = lib.mkDefault "no";
      ControlPath = lib.mkDefault "~/.ssh/master-%r@%n:%p";
      ControlPersist = lib.mkDefault "no";
      ForwardAgent = lib.mkDefault false;
      HashKnownHosts = lib.mkDefault false;
      ServerAliveInterval = lib.mkDefault 0;
      UserKnownHostsFile = lib.mkDefault "~/.ssh/known_hosts";
    };
  }
  # The switch is due to go away together with the defaults.
  // lib.optionalAttrs (options.programs.ssh ? enableDefaultConfig) { enableDefaultConfig = false; };
}
