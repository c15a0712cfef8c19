let
  pkgs = import <nixpkgs> {
    overlays = [
      (import ./overlays/platform.nix)
      (import ./overlays/finance.nix)
    ];
  };
in
{
  env = pkgs.python3.withPackages (ps: [ ps.daybook ]);
}
