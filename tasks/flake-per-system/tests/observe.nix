{
  repo,
  kit,
  system,
}:
let
  flake = kit.callFlake repo { };
in
{
  offered = output: builtins.attrNames flake.${output};
  package = on: flake.packages.${on}.tally;
  default = on: flake.packages.${on}.default;
  derivation = on: flake.packages.${on}.tally.drvPath;
  appType = on: flake.apps.${on}.default.type;
  app = on: flake.apps.${on}.default.program;
  check = on: flake.checks.${on}.smoke;
  shell = on: flake.devShells.${on}.default;
  text = file: if builtins.pathExists (repo + "/${file}") then builtins.readFile (repo + "/${file}") else "";
  inputs = builtins.attrNames flake.inputs;
  localCheck = flake.checks.${system}.smoke;
  checkedProgram = builtins.substring 0 0 "${flake.checks.${system}.smoke}" + flake.apps.${system}.default.program;
}
