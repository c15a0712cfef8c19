{ pkgs }:
(pkgs.callPackage ./package.nix { }).overrideAttrs (old: {
  nativeBuildInputs = old.nativeBuildInputs ++ [ pkgs.just ];
  shellHook = builtins.readFile ./enter.sh;
})
