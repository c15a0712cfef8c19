# Why a package may not be evaluated under this configuration; the message is null when it may.
{ lib, config, platform }: pkg:
let
  meta = pkg.meta or { };
  allowed = setting: variable: config.${setting} or false || builtins.getEnv variable == "1";
  chosen = predicate: (config.${predicate} or (_: false)) pkg;
  flags = {
    unfree = builtins.any (license: !license.free or true) (lib.toList (meta.license or [ ]));
    broken = meta.broken or false;
    unsupported = !lib.meta.availableOn platform pkg;
    insecure = meta.knownVulnerabilities or [ ] != [ ];
  };
  refuse = why: remedy: "Refusing to evaluate package '${pkg.name}' because it ${why}.\nTo allow it, set `${remedy}` in the nixpkgs config.";
in
{
  inherit flags;
  message =
    if flags.unfree && !(allowed "allowUnfree" "NIXPKGS_ALLOW_UNFREE" || chosen "allowUnfreePredicate" || builtins.elem (lib.getName pkg) (config.allowUnfreePackages or [ ]))
    then refuse "has an unfree license" "allowUnfree` or `allowUnfreePredicate"
    else if flags.broken && !(allowed "allowBroken" "NIXPKGS_ALLOW_BROKEN" || chosen "allowBrokenPredicate")
    then refuse "is marked as broken" "allowBroken"
    else if flags.unsupported && !allowed "allowUnsupportedSystem" "NIXPKGS_ALLOW_UNSUPPORTED_SYSTEM"
    then refuse "is not available on the requested hostPlatform, ${platform.system}" "allowUnsupportedSystem"
    else if flags.insecure && !(chosen "allowInsecurePredicate" || builtins.elem pkg.name (config.permittedInsecurePackages or [ ]))
    then refuse "is marked as insecure" "permittedInsecurePackages"
    else null;
}
