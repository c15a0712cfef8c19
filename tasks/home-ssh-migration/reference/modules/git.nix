{
  lib,
  profile,
  teams,
  ...
}:
{
  programs.git = {
    enable = true;
    settings = lib.mkMerge (
      [ { user = { inherit (profile) name email; }; } ]
      ++ map (team: { alias = team.git.aliases or { }; }) teams
      ++ map (team: team.git.config or { }) teams
    );
    ignores = [ ".direnv/" ];
  };

  programs.delta = {
    enable = profile.delta;
    enableGitIntegration = lib.mkDefault true;
  };
}
