{ repo, kit }:
let
  hosts = import repo { };
in
{
  inherit (import ../staging/observe.nix { inherit repo kit; }) system;
  complete = name: kit.complete (kit.shared hosts.${name});
  outline = name: kit.outline (kit.shared hosts.${name});
}
