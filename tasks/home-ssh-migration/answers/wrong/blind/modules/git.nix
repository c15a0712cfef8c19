{
  lib,
  profile,
  teams,
  ...
}:
let
  # Stands in for a default of Home Manager's, so even an own module's mkDefault overrides it.
  fallback = lib.mkOverride 1400;
in
{
  programs.git = {
    enable = true;
    settings = lib.mkMerge (
      [
        {
          user = { inherit (profile) name email; };
          alias = lib.mkMerge (map (team: team.git.aliases or { }) teams);
        }
      ]
      ++ map (team: team.git.config or { }) teams
    );
    ignores = [ ".direnv/" ];
  };

  programs.delta = {
    enable = profile.delta;
    enableGitIntegration = fallback true;
  };
}
