{ lib, root }:
name: entry:
map (profile: root + /profiles + "${profile}.nix") entry.profiles
++ [
  (root + "/sites/" + entry.site + ".nix")
  (root + "/hosts/" + name)
]
