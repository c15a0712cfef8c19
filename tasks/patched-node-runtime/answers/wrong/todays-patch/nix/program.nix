# A program of nixpkgs, on a patched Node of the major that nixpkgs gives it.
# Only its own arguments change. An overlay would also rebuild what it is built with, such as TypeScript or a browser.
pkgs: name:
let
  inherit (pkgs) lib;
  package = pkgs.${name};

  patched = node: (pkgs.runtimeFor (lib.toInt (lib.versions.major node.version))).${lib.getName node};
  onPatched = builder: builder.override (old: { nodejs = patched old.nodejs; });

  # These bring a Node of their own, whichever one the recipe is given.
  builders = {
    buildNpmPackage = onPatched;
    nodejsInstallExecutables = onPatched;
    npmHooks = onPatched;
    yarnInstallHook =
      hook: hook.override { nodejsInstallExecutables = onPatched pkgs.nodejsInstallExecutables; };
  };
  takesNode = argument: builders ? ${argument} || builtins.match "nodejs(-slim)?(_.+)?" argument != null;
  replace =
    arguments:
    lib.mapAttrs (argument: builders.${argument} or patched) (
      lib.filterAttrs (argument: _: takesNode argument) arguments
    );
in
if package ? override && lib.any takesNode (lib.attrNames (lib.functionArgs package.override)) then
  package.override replace
else
  package
