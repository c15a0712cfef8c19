{ lib, teams, ... }:
let
  block =
    destination:
    lib.hm.dag.entryBetween (destination.before or [ ]) (destination.after or [ ]) (
      removeAttrs destination [
        "before"
        "after"
        "options"
      ]
      // {
        extraOptions = destination.options or { };
      }
    );
in
{
  workstation.destinations = lib.mkMerge (
    map (team: lib.mapAttrs (_: block) (team.destinations or { })) teams
  );

  programs.ssh = {
    enable = true;
    includes = [ "config.local" ];
    settings."*".ServerAliveCountMax = 6;
    extraConfig = ''
      UpdateHostKeys yes
      ConnectTimeout 20
    '';
  };
}
