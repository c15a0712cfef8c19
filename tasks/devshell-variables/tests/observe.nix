{
  repo,
  kit,
  system,
}:
let
  flake = kit.callFlake repo { };
  shellOn = on: flake.devShells.${if on == null then system else on}.default;
in
{
  inherit shellOn;
  systemOf = on: (shellOn on).drvAttrs.system;
  toolsOn =
    on:
    builtins.mapAttrs (_: tool: tool.drvPath) {
      inherit (import <nixpkgs> { system = on; config = { }; overlays = [ ]; }) just jq makeWrapper;
    };
  shell = (shellOn null).drvPath;
  package = flake.packages.${system}.default.drvPath;
}
