{
  pkgs ? import <nixpkgs> { },
}:
let
  inherit (pkgs) lib;
  render = import ./lib/render.nix { inherit lib; };
  values = import ./values.nix { inherit pkgs; };
  script = name: pkgs.writeShellScriptBin name (render values (builtins.readFile ./templates/${name}.sh.in) + "# ${pkgs.gawk}");
in
lib.genAttrs [ "usage-report" "scrub-log" ] script
