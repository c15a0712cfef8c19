# The files that the hosts are configured from, by name. Each is a derivation.
{
  lib,
  pkgs,
  model,
  ...
}@given:
let
  texts = lib.mergeAttrsList (
    map (file: import file given) [
      ./edge.nix
      ./web.nix
      ./dns.nix
      ./access.nix
      ./jobs.nix
      ./databases.nix
      ./vault.nix
    ]
  );

  write =
    name: text:
    if model.problems == [ ] then
      pkgs.writeText name text
    else
      throw "The inventory is refused:\n${lib.concatMapStringsSep "\n" (problem: "- ${problem}") model.problems}";
in
lib.mapAttrs write texts
