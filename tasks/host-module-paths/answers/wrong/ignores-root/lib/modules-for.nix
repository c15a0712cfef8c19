{ lib, root }:
name: entry:
let
  # A path drops a trailing slash at once, so the whole suffix is joined as one string.
  profile =
    profileName:
    let
      file = ../. + "/profiles/${profileName}.nix";
    in
    if builtins.pathExists file then file else ../. + "/profiles/${profileName}";
  own = ../. + "/hosts/${name}";
in
map profile entry.profiles
++ lib.optional (entry ? site) (../. + "/sites/${entry.site}.nix")
++ lib.optional (builtins.pathExists own) own
