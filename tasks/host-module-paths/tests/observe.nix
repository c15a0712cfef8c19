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
  lab =
    name: entry:
    (lib.evalModules {
      modules = [
        (inputs + "/lab/options.nix")
      ]
      ++ import (repo + "/lib/modules-for.nix") {
        inherit lib;
        root = inputs + "/lab";
      } name entry;
    }).config.seen;
}
