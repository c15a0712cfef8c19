# Turns a member's plan and extras into definitions, which merge with those of the member's own file.
{ lib, plans }:
let
  definition =
    priority: settings: option:
    let
      path = lib.splitString "." option;
      value = lib.getAttrFromPath path settings;
      locked = lib.elem option (settings.locked or [ ]);
      ranked = if locked then lib.mkForce else lib.mkOverride priority;
    in
    lib.optional (lib.hasAttrByPath path settings) (
      if lib.isList value && !locked then
        value
      else if lib.isAttrs value && !lib.isDerivation value then
        lib.mapAttrs (_: ranked) value
      else
        ranked value
    );

  # Which options are defined doesn't depend on the plan, so a member may choose its plan by its other settings.
  shape = from: {
    member = {
      shell = from "shell";
      limits.sites = from "limits.sites";
      limits.databases = from "limits.databases";
      limits.jobs = from "limits.jobs";
      limits.diskMiB = from "limits.diskMiB";
      backup.days = from "backup.days";
      backup.exclude = from "backup.exclude";
      environment = from "environment";
    };
    site = {
      https = from "site.https";
      headers = from "site.headers";
      redirects = from "site.redirects";
      allow = from "site.allow";
      notFound = from "site.notFound";
      publishers = from "site.publishers";
      monitor.enable = from "site.monitor.enable";
      monitor.minutes = from "site.monitor.minutes";
    };
  };

  options = lib.collect lib.isString (shape lib.id);

  layers = priority: lib.mapAttrs (_: settings: lib.genAttrs options (definition priority settings)) plans.resolved;

  # Both are weaker than what a member writes, and an extra is stronger than the plan.
  asPlan = layers 1000;
  asExtra = layers 900;

  pick = table: name: table.${name} or (throw "there is no plan called ${name}");
in
config:
let
  chosen = [ (pick asPlan config.plan) ] ++ map (pick asExtra) config.extras;
in
shape (option: lib.mkMerge (lib.concatLists (lib.catAttrs option chosen)))
