{ repo, kit }:
let
  hosts = builtins.mapAttrs (_: kit.shared) (import repo { }).hosts;
in
import ../staging/observe.nix { inherit repo kit; }
// {
  complete = name: kit.complete hosts.${name};
  outline = name: kit.outline hosts.${name};
}
