{
  repo,
  lib,
  kit,
  system,
}:
let
  flake = kit.callFlake repo { };
  inputsOf = drv: drv.buildInputs ++ drv.nativeBuildInputs;
  systemsOf = drv: lib.unique (map (each: each.drvAttrs.system) ([ drv ] ++ inputsOf drv));
in
{
  offered = output: builtins.attrNames flake.${output};
  package = on: {
    systems = systemsOf flake.packages.${on}.tally;
    isDefault = flake.packages.${on}.default.drvPath == flake.packages.${on}.tally.drvPath;
  };
  derivation = on: flake.packages.${on}.tally.drvPath;
  appType = on: flake.apps.${on}.default.type;
  app = on: flake.apps.${on}.default.program;
  checkSystems = on: systemsOf flake.checks.${on}.smoke;
  check = on: flake.checks.${on}.smoke;
  shell = on: {
    systems = systemsOf flake.devShells.${on}.default;
    tools = kit.names (inputsOf flake.devShells.${on}.default);
  };
  localCheck = flake.checks.${system}.smoke;
  checkedProgram = builtins.substring 0 0 "${flake.checks.${system}.smoke}" + flake.apps.${system}.default.program;
}
