# buildPythonPackage (a library) and buildPythonApplication.
{ lib, pkgs, python, scope }: isLibrary:
let
  build = recipe: (pkgs.stdenv.mkDerivation (final:
    let
      args = recipe final;
      dependencies = args.dependencies or [ ];
      build-system = args.build-system or [ ];
      name = args.name or "${final.pname}-${final.version}";
      format =
        if args.pyproject or null != null then (if args.pyproject then "pyproject" else "other")
        else args.format or (throw "${name} does not configure a `format`. To build with setuptools as before, set `pyproject = true` and `build-system = [ setuptools ]`.");
    in
    removeAttrs args [ "dependencies" "optional-dependencies" "build-system" "disabled" "checkPhase" "checkInputs" "nativeCheckInputs" ] // {
      inherit format;
      inherit (python) sitePackages;
      name = lib.throwIf (args.disabled or false) "${name} not supported for interpreter ${python.executable}"
        (builtins.seq format (lib.optionalString isLibrary "${python.libPrefix}-" + name));
      pythonTools = ./tools;
      strictDeps = args.strictDeps or true;
      nativeBuildInputs = [ python "${./phases.sh}" "${../hooks/make-wrapper.sh}" ] ++ args.nativeBuildInputs or [ ] ++ build-system;
      propagatedBuildInputs = args.propagatedBuildInputs or [ ] ++ dependencies ++ [ python ];
      # Python packages are tested once they are installed.
      doCheck = false;
      doInstallCheck = args.doCheck or true;
      installCheckInputs = args.checkInputs or [ ];
      nativeInstallCheckInputs = args.nativeCheckInputs or [ ] ++ args.nativeInstallCheckInputs or [ ];
      passthru = {
        inherit dependencies build-system;
        optional-dependencies = args.optional-dependencies or { };
        pythonModule = if isLibrary then python else false;
        requiredPythonModules = scope.requiredPythonModules final.propagatedBuildInputs;
        overridePythonAttrs = (overridable build recipe).overridePythonAttrs;
      } // args.passthru or { };
    } // lib.optionalAttrs (args ? checkPhase) { installCheckPhase = args.checkPhase; }));

  # Each way of overriding keeps what the other has done.
  overridable = make: recipe: make recipe // {
    overridePythonAttrs = change: overridable make (final: let prev = recipe final; in prev // lib.toExtension change final prev);
    overrideAttrs = change: overridable (changed: (make changed).overrideAttrs change) recipe;
  };
in
given: overridable build (lib.toFunction given)
