# A home's `nixpkgs.config` on top of its host's. The home wins, but overrides and insecure packages add up.
lib: host: home:
let
  both = name: merge: lib.optionalAttrs (host ? ${name} && home ? ${name}) { ${name} = merge host.${name} home.${name}; };
  overrides =
    a: b: pkgs:
    lib.toFunction a pkgs // lib.toFunction b pkgs;
in
lib.recursiveUpdate host home
// both "packageOverrides" overrides
// both "perlPackageOverrides" overrides
// both "permittedInsecurePackages" (
  a: b: if lib.isList a && lib.isList b then a ++ b else b
)
# nixpkgs ignores the list when there is a predicate, so the host's mustn't hide the home's list.
//
  lib.optionalAttrs
    (
      host ? allowInsecurePredicate
      && !home ? allowInsecurePredicate
      && lib.isList (home.permittedInsecurePackages or null)
    )
    {
      allowInsecurePredicate =
        pkg:
        host.allowInsecurePredicate pkg
        || lib.elem (pkg.name or "${pkg.pname}-${pkg.version}") home.permittedInsecurePackages;
    }
