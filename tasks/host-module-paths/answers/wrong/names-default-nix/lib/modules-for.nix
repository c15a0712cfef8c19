{ lib, root }:
name:
{
  profiles,
  site ? null,
  ...
}:
let
  under = lib.path.append root;
  listing = builtins.readDir (under "profiles");
  profile =
    p:
    if listing ? "${p}.nix" then
      under "profiles/${p}.nix"
    else if listing ? ${p} then
      under "profiles/${p}/default.nix"
    else
      throw "${name}: there is no profile ${p}";
in
lib.filter builtins.pathExists [ (under "hosts/${name}") ]
++ lib.optionals (site != null) [ (under "sites/${site}.nix") ]
++ map profile profiles
