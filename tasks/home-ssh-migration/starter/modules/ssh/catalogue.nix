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
  programs.ssh = {
    enable = true;
    includes = [ "config.local" ];
    matchBlocks = lib.mkMerge (map (team: lib.mapAttrs (_: block) (team.destinations or { })) teams);
    serverAliveCountMax = 6;
    extraConfig = ''
      UpdateHostKeys yes
      ConnectTimeout 20
    '';
  };
}
