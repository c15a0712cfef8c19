{
  config,
  lib,
  profile,
  teams,
  ...
}:
{
  programs.git = {
    enable = true;
    settings = lib.mkMerge (
      [
        { user = { inherit (profile) name email; }; }
        { alias = lib.mkMerge (map (team: team.git.aliases or { }) teams); }
      ]
      ++ map (team: team.git.config or { }) teams
    );
    ignores = [ ".direnv/" ];
  };

  programs.delta = {
    enable = profile.delta;
    # Weaker than mkDefault, so that whatever an own module says wins.
    enableGitIntegration = lib.mkIf config.programs.delta.enable (lib.mkOverride 1400 true);
  };
}
