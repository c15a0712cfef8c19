{
  nixpkgs ? <nixpkgs>,
}:
builtins.mapAttrs (
  name: entry:
  import (nixpkgs + "/nixos/lib/eval-config.nix") {
    system = null;
    specialArgs = {
      keys = import ./keys.nix;
      host = import ./lib/with-defaults.nix name entry;
    };
    modules = [ ./modules ] ++ map (role: ./roles + "/${role}.nix") (entry.roles or [ ]);
  }
) (import ./inventory.nix)
