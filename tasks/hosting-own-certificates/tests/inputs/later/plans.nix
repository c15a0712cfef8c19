import ../now/plans.nix
