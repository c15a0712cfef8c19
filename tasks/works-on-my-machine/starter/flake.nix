{
  description = "Mail relays";

  inputs.nixpkgs.url = "nixpkgs";

  outputs =
    { self, nixpkgs }:
    let
      relay =
        name:
        import <nixpkgs/nixos/lib/eval-config.nix> {
          system = builtins.currentSystem;
          modules = [
            self.nixosModules.digest
            ./modules/relay.nix
            { networking.hostName = name; }
          ];
        };
    in
    {
      nixosModules.digest = ./modules/digest.nix;

      nixosConfigurations = {
        relay-1 = relay "relay-1";
        relay-2 = relay "relay-2";
      };
    };
}
