{
  description = "Mail relays";

  inputs.nixpkgs.url = "nixpkgs";

  outputs =
    { self, nixpkgs }:
    let
      relay =
        name: system:
        nixpkgs.lib.nixosSystem {
          inherit system;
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
        relay-1 = relay "relay-1" "x86_64-linux";
        relay-2 = relay "relay-2" "aarch64-linux";
      };
    };
}
