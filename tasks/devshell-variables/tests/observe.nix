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
  shell = (shellOn null).drvPath;
  package = flake.packages.${system}.default.drvPath;
}
