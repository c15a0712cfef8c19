import ../now/revoked.nix
