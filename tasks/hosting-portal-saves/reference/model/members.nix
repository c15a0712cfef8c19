{
  lib,
  hedge,
  byName,
  ...
}:
let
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
