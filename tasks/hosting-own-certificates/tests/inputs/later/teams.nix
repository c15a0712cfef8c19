import ../now/teams.nix
