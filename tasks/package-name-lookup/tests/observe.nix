{
  repo,
  pkgs,
  lib,
  kit,
}:
let
  catalogue = import (repo + "/catalogue") { inherit pkgs; };
  usable = package: (builtins.tryEval (package.drvPath or null)).success;
  offered =
    set:
    builtins.concatMap (
      name:
      let
        entry = set.${name};
      in
      if !usable entry || !builtins.isAttrs entry then [ ] else if lib.isDerivation entry then [ entry ] else offered entry
    ) (builtins.attrNames set);
  tools = lib.flatten (import (repo + "/tools.nix") catalogue);
in
{
  offered = map (package: package.drvPath) (offered catalogue);
  listed = map (package: kit.context "${package}") tools;
  outputs = map toString (lib.concatMap (package: [ package ] ++ package.all or [ ]) tools);
  text = name: builtins.readFile (repo + "/${name}");
  systemsOn =
    system:
    let
      foreign = import (repo + "/catalogue") { pkgs = import <nixpkgs> { inherit system; config = { }; overlays = [ ]; }; };
    in
    map (package: package.system) (lib.flatten (import (repo + "/tools.nix") foreign));
  environment = import repo { inherit pkgs; };
}
