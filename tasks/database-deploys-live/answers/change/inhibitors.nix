# The release note speaks of a list of strings. The option takes a set, and compares only the names that both generations have.
let
  takes =
    inhibitors:
    builtins.isString
      (import <nixpkgs/nixos/lib/eval-config.nix> {
        system = null;
        modules = [
          {
            nixpkgs.hostPlatform = "x86_64-linux";
            system.switch = { inherit inhibitors; };
          }
        ];
      }).config.system.switch.inhibitors.postgresql;
in
{
  old = takes [ "18.4" ];
  new = takes { postgresql = "18.4"; };
}
