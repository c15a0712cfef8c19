# Reads the members' files, each as a module of its own.
{
  lib,
  pkgs,
  hedge,
  inventory,
  model,
  ...
}:
let
  federation = import ./federation { inherit lib; };

  folder = inventory + "/members";

  isMember = entry: kind: !lib.hasPrefix "_" entry && (kind == "directory" || lib.hasSuffix ".nix" entry);

  sources = lib.mapAttrs' (entry: _: lib.nameValuePair (lib.removeSuffix ".nix" entry) (folder + "/${entry}")) (
    lib.filterAttrs isMember (builtins.readDir folder)
  );

  evaluate =
    name: source:
    let
      inherit
        (lib.evalModules {
          prefix = [ name ];
          specialArgs = {
            inherit name pkgs;
            inherit (model) plans;
          };
          modules = [
            ./options/member.nix
            ./options/from-plans.nix
          ]
          ++ federation.modules source;
        })
        config
        ;
    in
    config
    // {
      inherit name;
      uid = 20000 + config.number;
      active = config.status == "active";
    };

  byName = lib.mapAttrs evaluate sources;

  # By seniority, which settles most things that two members could both want.
  all = lib.sort (a: b: a.number < b.number) (lib.attrValues byName);
  current = lib.filter (member: member.status != "left") all;

  overLimit =
    member: what:
    let
      used = lib.length (hedge.enabled member.${what});
    in
    lib.optional (
      used > member.limits.${what}
    ) "${member.name} has ${toString used} ${what}, and may have ${toString member.limits.${what}}";

  problemsOf =
    member:
    lib.optional (builtins.match "[a-z][a-z0-9-]{0,30}" member.name == null) "${member.name} can't be an account's name"
    ++ lib.optional (member.contacts == [ ]) "${member.name} has no contact"
    ++ lib.concatMap (overLimit member) [
      "sites"
      "databases"
      "jobs"
    ];
in
{
  inherit byName all current;
  active = lib.filter (member: member.active) current;

  problems =
    map (
      clash: "number ${toString clash.key} is given to ${lib.concatMapStringsSep " and " (member: member.name) clash.items}"
    ) (hedge.clashes (member: member.number) all)
    ++ lib.concatMap problemsOf current;
}
