{ lib, stdenv, config }:
let
  inherit (lib) optionals optionalAttrs;
  host = import ../../host.nix;
  refusal = import ./refusal.nix { inherit lib config; platform = stdenv.hostPlatform; };

  extensible = recipe:
    let
      attrs = recipe (attrs // { inherit overrideAttrs; finalPackage = package; });
      package = build overrideAttrs attrs;
      overrideAttrs = change: extensible (final:
        let
          prev = recipe final;
          changes = lib.toExtension change final prev;
          stale = prev ? src && prev ? version && changes ? version && !changes ? src && !changes.__intentionallyOverridingVersion or false;
        in
        prev // removeAttrs changes [ "__intentionallyOverridingVersion" ] // optionalAttrs stale {
          version = lib.warn "${prev.pname or "A package"} was overridden with `version` but not `src`." changes.version;
        });
    in package;

  build = overrideAttrs: attrs:
    let
      name = attrs.name or "${attrs.pname}-${attrs.version or (throw "The `version` attribute is missing from ${attrs.pname}.")}";
      outputs = attrs.outputs or [ "out" ];
      doCheck = attrs.doCheck or false;
      doInstallCheck = attrs.doInstallCheck or false;
      structured = attrs.__structuredAttrs or false;
      env = attrs.env or { };

      dependency = field: dep:
        if builtins.isList dep then map (dependency field) dep
        else if dep == null || lib.isStringLike dep then lib.getDev dep
        else throw "Dependency is not of a valid type: an element of ${field} for ${name}";
      inputs = field: map (dependency field) (attrs.${field} or [ ]);

      given = removeAttrs attrs [ "meta" "passthru" "pos" "env" "checkInputs" "nativeCheckInputs" "installCheckInputs" "nativeInstallCheckInputs" ]
        // lib.genAttrs [ "patches" "configureFlags" "cmakeFlags" "mesonFlags" ] (field: attrs.${field} or [ ])
        // lib.genAttrs [ "propagatedBuildInputs" "propagatedNativeBuildInputs" "depsBuildBuild" ] inputs
        // {
          inherit stdenv outputs doCheck doInstallCheck;
          inherit (stdenv) system;
          name = lib.strings.sanitizeDerivationName name;
          builder = stdenv.shell;
          args = attrs.args or [ "-e" "${stdenv}/builder.sh" ] ++ lib.optional (attrs ? builder) attrs.builder;
          strictDeps = attrs.strictDeps or false;
          buildInputs = inputs "buildInputs" ++ optionals doCheck (inputs "checkInputs") ++ optionals doInstallCheck (inputs "installCheckInputs");
          nativeBuildInputs = inputs "nativeBuildInputs" ++ optionals doCheck (inputs "nativeCheckInputs") ++ optionals doInstallCheck (inputs "nativeInstallCheckInputs");
          initialPath = host.stdenv;
          ${if stdenv.hasCC then "stdenvHasCC" else null} = true;
          patchProgram = "${host.bin}/git";
          NIX_MAIN_PROGRAM = attrs.meta.mainProgram or null;
          __structuredAttrs = structured;
          __ignoreNulls = true;
        };

      clashes = builtins.attrNames (builtins.intersectAttrs env given);
      checkedEnv =
        if clashes != [ ] then throw "The `env` attribute set cannot contain any attributes passed to derivation. The following attributes are overlapping: ${toString clashes}"
        else builtins.mapAttrs (key: v:
          if builtins.isString v || builtins.isBool v || builtins.isInt v || lib.isDerivation v then v
          else throw "The `env` attribute set can only contain derivation, string, boolean or integer attributes. The `${key}` attribute is of type ${builtins.typeOf v}.") env;

      problem = refusal (attrs // { inherit name; });
      meta = {
        inherit name;
        outputsToInstall = [ (lib.findFirst (o: builtins.elem o outputs) (builtins.head outputs) [ "bin" "out" ]) ]
          ++ lib.optional (builtins.elem "man" outputs) "man";
        maintainers = [ ];
      } // attrs.meta or { } // problem.flags // { available = problem.message == null; };
      passthru = attrs.passthru or { };
    in
    import ../../lib/lacks.nix "derivation." [ ] // lib.extendDerivation (problem.message == null || throw problem.message)
      ({ inherit meta passthru overrideAttrs; } // passthru)
      (derivation (given // checkedEnv // optionalAttrs structured { env = checkedEnv; }));
in
recipe: extensible (lib.toFunction recipe)
