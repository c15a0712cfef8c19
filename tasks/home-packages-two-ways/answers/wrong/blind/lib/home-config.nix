# A home module that settles the `nixpkgs.config` of `owner`'s home: what its
# modules ask for, on top of what it has from its host, under Legal's rule.
#
# This is an `apply` and not a definition, so that no priority can outrank it.
{
  owner,
  hostConfig ? { },
}:
{ lib, ... }:
let
  permitsInsecure =
    config:
    config.allowInsecurePredicate or (
      pkg: lib.elem (pkg.name or "${pkg.pname}-${pkg.version}") (config.permittedInsecurePackages or [ ])
    );

  # The home has the last word, but adds to the host's overrides and exceptions.
  onTopOf =
    host: home:
    let
      overrides = name: pkgs: host.${name} pkgs // home.${name} pkgs;
      combined = {
        packageOverrides = overrides "packageOverrides";
        perlPackageOverrides = overrides "perlPackageOverrides";
        permittedInsecurePackages = lib.unique (
          host.permittedInsecurePackages ++ home.permittedInsecurePackages
        );
      };
    in
    lib.recursiveUpdate host home
    // lib.filterAttrs (name: _: host ? ${name} && home ? ${name}) combined
    // lib.optionalAttrs (host ? allowInsecurePredicate || home ? allowInsecurePredicate) {
      allowInsecurePredicate = pkg: permitsInsecure host pkg || permitsInsecure home pkg;
    };

  # Covers each setting by which nixpkgs lets an unfree package through.
  licensedOnly =
    config:
    removeAttrs config [
      "allowUnfreePredicate"
      "allowlistedLicenses"
      "whitelistedLicenses"
    ]
    // {
      allowUnfree = false;
      allowUnfreePackages = import ./licensed.nix lib "people" owner;
    }
    // lib.optionalAttrs (config ? handleEvalIssue) {
      handleEvalIssue =
        reason: message: if reason == "unfree" then throw message else config.handleEvalIssue reason message;
    };
in
{
  options.nixpkgs.config = lib.mkOption {
    apply = asked: licensedOnly (onTopOf hostConfig (lib.defaultTo { } asked));
  };
}
