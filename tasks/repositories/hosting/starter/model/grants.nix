# A grant is a list such as [ "@food" "-brewery" "office" ], read from left to right. So is a team.
{
  lib,
  inventory,
  model,
  ...
}:
with lib;
let
  inherit (model) members plans;

  teams = import (inventory + "/teams.nix");

  onPlan = plan: member: elem plan (concatMap plans.lineage ([ member.plan ] ++ member.extras));

  # `inside` holds the teams that are being read. Two working groups may well include each other.
  whoIs =
    inside: word:
    let
      plan = removePrefix "@plan:" word;
      team = removePrefix "@" word;
    in
    if word == "@everyone" then
      map (member: member.name) members.current
    else if hasPrefix "@plan:" word then
      throwIfNot (plans.exists plan) "a grant names the plan ${plan}, and there is none" (
        map (member: member.name) (filter (onPlan plan) members.current)
      )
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
      seq named (if hasPrefix "-" word then subtractLists named found else unique (found ++ named))
    ) [ ];
in
rec {
  # The names of the members that a grant stands for.
  expand = read [ ];

  # The owner, and then those of them who can log in.
  holders = owner: grant: filter (name: members.byName.${name}.active) (unique ([ owner ] ++ expand grant));
}
