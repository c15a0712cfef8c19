{
  repo,
  lib,
  kit,
}:
let
  hosts = import repo { };
in
{
  inherit (import ../staging/observe.nix { inherit repo kit; }) system;

  # app1 with a payment provider of this name, and an nginx that says which generation it is.
  generation =
    number: payments:
    let
      inventory = lib.recursiveUpdate (import (repo + "/inventory.nix")) { partners = { inherit payments; }; };
      marked.services.nginx.appendHttpConfig = "add_header X-Generation ${toString number} always;";
    in
    kit.bootableWith [ marked ] (kit.shared (import repo { inherit inventory; }).app1);

  complete = name: kit.complete (kit.shared hosts.${name});
  outline = name: kit.outline (kit.shared hosts.${name});
}
