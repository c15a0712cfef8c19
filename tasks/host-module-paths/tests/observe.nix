{
  repo,
  inputs,
  lib,
}:
let
  hosts = import repo { inherit lib; };
in
{
  settings = host: hosts.${host}.config.fleet;
  origins = host: map toString hosts.${host}.options.fleet.ports.files;
  text = file: builtins.readFile (repo + "/${file}");
  lab =
    folder: name: entry:
    lib.mapAttrs (_: option: if option.isDefined then option.value else null) (lib.getAttrs [ "seen" "fleet" ] (lib.evalModules {
      modules = [
        (inputs + "/lab/options.nix")
      ]
      ++ import (repo + "/lib/modules-for.nix") {
        inherit lib;
        root = inputs + "/${folder}";
      } name entry;
    }).options);
}
