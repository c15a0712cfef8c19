{ pkgs, useGlobalPkgs ? false }: [
  ./home.nix
  ./files.nix
  ./xdg.nix
  ./services.nix
  ./git.nix
  (import ./nixpkgs.nix { inherit useGlobalPkgs; outer = pkgs; })
]
