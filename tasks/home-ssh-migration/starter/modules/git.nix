{
  lib,
  profile,
  teams,
  ...
}:
{
  programs.git = {
    enable = true;
    userName = profile.name;
    userEmail = profile.email;
    aliases = lib.mkMerge (map (team: team.git.aliases or { }) teams);
    extraConfig = lib.mkMerge (map (team: team.git.config or { }) teams);
    ignores = [ ".direnv/" ];
    delta.enable = profile.delta;
  };
}
