{ lib, root }:
name: entry:
let
  # A path drops a trailing slash at once, so the whole suffix is joined as one string.
  profile =
    profileName:
    let
      file = root + "/profiles/${profileName}.nix";
    in
    if builtins.pathExists file then file else root + "/profiles/${profileName}";
  own = root + "/hosts/${name}";
in
lib.filter builtins.pathExists (map profile entry.profiles)
++ lib.optional (entry ? site) (root + "/sites/${entry.site}.nix")
++ lib.optional (builtins.pathExists own) own
