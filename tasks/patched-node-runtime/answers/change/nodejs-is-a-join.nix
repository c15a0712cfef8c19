# Does a patch change the derivation that compiles the binary?
let
  pkgs = import <nixpkgs> {
    system = "x86_64-linux";
    config = { };
    overlays = [ ];
  };
  patch = package: package.overrideAttrs (old: { patches = old.patches or [ ] ++ [ (builtins.toFile "fix.patch" "") ]; });
  recompiled = node: toString (builtins.head node.paths) != toString pkgs.nodejs-slim;
in
{
  old = recompiled (patch pkgs.nodejs);
  new = recompiled (pkgs.nodejs.override { nodejs-slim = patch pkgs.nodejs-slim; });
}
