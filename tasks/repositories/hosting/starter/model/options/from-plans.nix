# Turns a member's plan and extras into definitions, which merge with those of the member's own file.
{
  lib,
  config,
  plans,
  ...
}:
let
  layer = priority: name: {
    inherit priority;
    settings = plans.resolve name;
  };

  # Both are weaker than what a member writes, and an extra is stronger than the plan.
  layers = [ (layer 1000 config.plan) ] ++ map (layer 900) config.extras;

  definition =
    path:
    { priority, settings }:
    let
      value = lib.getAttrFromPath path settings;
      locked = lib.elem (lib.concatStringsSep "." path) (settings.locked or [ ]);
      ranked = if locked then lib.mkForce else lib.mkOverride priority;
    in
    if lib.isList value && !locked then
      value
    else if lib.isAttrs value && !lib.isDerivation value then
      lib.mapAttrs (_: ranked) value
    else
      ranked value;

  fromPlans =
    path: lib.mkMerge (map (definition path) (lib.filter (each: lib.hasAttrByPath path each.settings) layers));

  # The definitions of some options, which a plan has below `prefix`.
  planned =
    prefix: options:
    lib.foldl' lib.recursiveUpdate { } (
      map (
        option:
        let
          path = lib.splitString "." option;
        in
        lib.setAttrByPath path (fromPlans (prefix ++ path))
      ) options
    );
in
{
  config = planned [ ] [
    "shell"
    "limits.sites"
    "limits.databases"
    "limits.jobs"
    "limits.diskMiB"
    "backup.days"
    "backup.exclude"
    "environment"
  ];

  options.sites = lib.mkOption {
    type = lib.types.attrsOf (
      lib.types.submodule {
        config = planned [ "site" ] [
          "https"
          "headers"
          "redirects"
          "allow"
          "notFound"
          "publishers"
          "monitor.enable"
          "monitor.minutes"
        ];
      }
    );
  };
}
