{
  lib ? import <nixpkgs/lib>,
}:
rec {
  evalHost =
    modules:
    let
      inherit (lib.evalModules { modules = [ ./modules ] ++ modules; }) config;
      failed = lib.filter (each: !each.assertion) config.assertions;
    in
    if failed == [ ] then config else throw (lib.concatMapStringsSep "\n" (each: each.message) failed);

  hosts = {
    archive = evalHost [ ./hosts/archive.nix ];
    portal = evalHost [ ./hosts/portal.nix ];
  };
}
