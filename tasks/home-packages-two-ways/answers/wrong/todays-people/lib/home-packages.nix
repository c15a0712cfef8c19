# Gives a home a package set of its own: the machine's, with the home's additions, under Legal's rule.
machine:
{ config, lib, ... }:
let
  base = machine.config;
  own = lib.defaultTo { } config.nixpkgs.config;
  licensed = { ops = [ "terraform" ]; analyst = [ "ngrok" ]; }.${config.home.username} or [ ];

  overrides = it: it.packageOverrides or (_: { });
  lists = lib.filterAttrs (name: value: lib.isList value && own ? ${name}) base;
  # nixpkgs ignores the list where there is a predicate.
  permits =
    it:
    it.allowInsecurePredicate or (
      package: lib.elem (package.name or "${package.pname}-${package.version}") (it.permittedInsecurePackages or [ ])
    );
in
{
  _module.args.pkgs = lib.mkForce (
    import machine.path {
      localSystem = machine.stdenv.buildPlatform;
      crossSystem = machine.stdenv.hostPlatform;
      inherit (config.nixpkgs) overlays;
      config =
        lib.recursiveUpdate base own
        // lib.mapAttrs (name: value: value ++ own.${name}) lists
        // {
          packageOverrides = pkgs: overrides base pkgs // overrides own pkgs;
          allowInsecurePredicate = package: permits base package || permits own package;
          allowUnfree = false;
          allowUnfreePackages = licensed;
          allowUnfreePredicate = _: false;
          allowlistedLicenses = [ ];
        };
    }
  );

  # An overlay can bring a package from another nixpkgs, which the settings above don't reach.
  assertions = map (package: {
    assertion = package.meta.unfree or false -> lib.elem (lib.getName package) licensed;
    message = "${lib.getName package} is not licensed to ${config.home.username}.";
  }) config.home.packages;
}
