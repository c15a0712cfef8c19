# A grant is a list such as [ "@food" "-brewery" "office" ], read from left to right. So is a team.
{
  lib,
  hedge,
  inventory,
  model,
  ...
}:
with lib;
let
  inherit (model) members plans;

  teams = import (inventory + "/teams.nix");

  everyone = catAttrs "name" members.current;

  lineage = plan: plans.lineages.${plan} or (throw "there is no plan called ${plan}");

  lineages = map (member: {
    inherit (member) name;
    plans = concatMap lineage ([ member.plan ] ++ member.extras);
  }) members.current;

  onPlan = mapAttrs (plan: _: catAttrs "name" (filter (member: elem plan member.plans) lineages)) plans.lineages;

  # What a team stands for inside another depends on the way there, so only the outermost is remembered.
  outermost = mapAttrs (team: read [ team ]) teams;

  # `inside` holds the teams that are being read. Two working groups may well include each other.
  whoIs =
    inside: word:
    let
      plan = removePrefix "@plan:" word;
      team = removePrefix "@" word;
    in
    if word == "@everyone" then
      everyone
    else if hasPrefix "@plan:" word then
      onPlan.${plan} or (throw "a grant names the plan ${plan}, and there is none")
    else if inside == [ ] && word != team && teams ? ${team} then
      outermost.${team}
    else if hasPrefix "@" word then
      optionals (!elem team inside) (
        read (inside ++ [ team ]) (teams.${team} or (throw "a grant names the team ${team}, and there is none"))
      )
    else if members.byName ? ${word} then
      optional (members.byName.${word}.status != "left") word
    else
      throw "a grant names ${word}, who has never been a member";

  read =
    inside:
    foldl' (
      found: word:
      let
        named = whoIs inside (removePrefix "-" word);
      in
      seq named (if hasPrefix "-" word then subtractLists named found else hedge.distinct (found ++ named))
    ) [ ];
in
rec {
  # The names of the members that a grant stands for.
  expand = read [ ];

  # The owner, and then those of them who can log in.
  holders = owner: grant: filter (name: members.byName.${name}.active) (hedge.distinct ([ owner ] ++ expand grant));
}
