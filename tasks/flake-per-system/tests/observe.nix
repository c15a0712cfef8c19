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
  usesPackage = on: text: builtins.elem flake.packages.${on}.tally.drvPath (kit.context text);
in
{
  offered = output: builtins.attrNames flake.${output};
  package = on: {
    systems = systemsOf flake.packages.${on}.tally;
    isDefault = flake.packages.${on}.default.drvPath == flake.packages.${on}.tally.drvPath;
  };
  app = on: {
    inherit (flake.apps.${on}.default) type;
    usesPackage = usesPackage on flake.apps.${on}.default.program;
  };
  check = on: {
    systems = systemsOf flake.checks.${on}.smoke;
    usesPackage = usesPackage on (builtins.toJSON flake.checks.${on}.smoke.drvAttrs);
  };
  shell = on: {
    systems = systemsOf flake.devShells.${on}.default;
    tools = kit.names (inputsOf flake.devShells.${on}.default);
  };
  checkedProgram = builtins.substring 0 0 "${flake.checks.${system}.smoke}" + flake.apps.${system}.default.program;
}
