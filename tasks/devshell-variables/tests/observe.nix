{
  repo,
  kit,
  system,
}:
let
  flake = kit.callFlake repo { };
  shell = flake.devShells.${system}.default;
in
{
  shell = shell.drvPath;
  needsPackage = builtins.elem flake.packages.${system}.default.drvPath (kit.context (builtins.toJSON shell.drvAttrs));
}
