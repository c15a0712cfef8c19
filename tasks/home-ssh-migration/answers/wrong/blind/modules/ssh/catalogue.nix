{ lib, teams, ... }:
let
  block =
    destination:
    lib.hm.dag.entryBetween (destination.before or [ ]) (destination.after or [ ]) (
      removeAttrs destination [
        "before"
        "after"
      ]
    );
in
{
  workstation.ssh.destinations = lib.mkMerge (
    map (team: lib.mapAttrs (_: block) (team.destinations or { })) teams
  );

  programs.ssh = {
    enable = true;
    enableDefaultConfig = false;
    includes = [ "config.local" ];
    settings."*" = {
      ServerAliveCountMax = 6;

      # Home Manager's former defaults. Those that match ssh's own still override IT's ssh_config.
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
    extraConfig = ''
      UpdateHostKeys yes
      ConnectTimeout 20
    '';
  };
}
