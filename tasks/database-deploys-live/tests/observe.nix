{
  repo,
  lib,
  kit,
}:
let
  hosts = import repo { };
  changes = import ./inputs/changes.nix kit.overriding;
  # The rig builds as root, which PostgreSQL refuses. The server itself still reads the file.
  unchecked.services.postgresql.checkConfig = kit.overriding false;
in
{
  generation =
    name:
    let
      inventory = lib.recursiveUpdate (import (repo + "/inventory.nix")) (changes.${name}.inventory or { });
    in
    kit.bootableWith [ unchecked changes.${name}.module ] (kit.shared (import repo { inherit inventory; }).db1);

  complete = name: kit.complete (kit.shared hosts.${name});
  outline = name: kit.outline (kit.shared hosts.${name});
}
