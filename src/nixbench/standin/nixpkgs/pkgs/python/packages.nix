{ lib, pkgs, python }: self:
let
  builder = import ./build-package.nix { inherit lib pkgs python; scope = self; };
  placeholder = attr: fact: self.callPackage (lib.setFunctionArgs (args: args.buildPythonPackage {
    inherit (fact) pname version meta;
    format = "other";
    dontUnpack = true;
    dependencies = lib.attrVals fact.needs args;
    overrides = builtins.toJSON (lib.filterAttrs (_: builtins.isBool) args);
    module = { pyyaml = "yaml"; pillow = "PIL"; beautifulsoup4 = "bs4"; scikit-learn = "sklearn"; python-dateutil = "dateutil"; }.${attr}
      or (lib.replaceString "-" "_" attr);
    installPhase = builtins.readFile ./placeholder.sh;
    passthru = lib.optionalAttrs (attr == "torch") { cudaSupport = args.cudaSupport or pkgs.config.cudaSupport; inherit (pkgs) cudaPackages; };
  }) (lib.genAttrs ([ "buildPythonPackage" ] ++ fact.needs) (_: false))) { };
in
import ../../lib/lacks.nix "python3Packages." [
  "boto3" "fastapi" "jax" "mypy" "sphinx" "sqlalchemy"
  "tensorflow" "torchvision" "transformers" "uvicorn" "venvShellHook" "wrapPython" "mkPythonEditablePackage"
]
// builtins.mapAttrs placeholder (import ./facts.nix lib) // {
  inherit python;
  inherit (python) pythonAtLeast pythonOlder isPy3k isPy27 isPyPy;
  inherit (pkgs) fetchPypi;
  pythonPackages = self;
  buildPythonPackage = builder true;
  buildPythonApplication = builder false;
  toPythonModule = drv: drv.overrideAttrs (old: { passthru = old.passthru or { } // { pythonModule = python; }; });
  toPythonApplication = drv: drv.overrideAttrs (old: { passthru = old.passthru or { } // { pythonModule = false; }; });
  requiredPythonModules = drvs:
    let modules = builtins.filter (drv: drv.pythonModule or false != false) drvs;
    in lib.unique (modules ++ builtins.concatMap (drv: self.requiredPythonModules drv.propagatedBuildInputs) modules);
  makePythonPath = drvs: lib.makeSearchPath python.sitePackages (self.requiredPythonModules drvs);
  pytestCheckHook = pkgs.makeSetupHook { name = "pytest-check-hook"; } ./check-hook.sh;
  unittestCheckHook = pkgs.makeSetupHook { name = "unittest-check-hook"; } ./check-hook.sh;
  pythonRelaxDepsHook = pkgs.makeSetupHook { name = "python-relax-deps-hook"; } (builtins.toFile "relax-deps" "");
}
