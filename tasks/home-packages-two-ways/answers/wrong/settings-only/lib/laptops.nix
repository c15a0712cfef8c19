{ nixpkgs, home-manager, ... }:
let
  inherit (nixpkgs) lib;

  laptop =
    name: person: system:
    let
      pkgs = import nixpkgs {
        inherit system;
        overlays = [ (import ../overlays/site.nix) ];
        config.allowUnfreePackages = import ./licensed.nix lib "people" name;
      };
    in
    lib.nameValuePair "${name}@${system}" (
      home-manager.lib.homeManagerConfiguration {
        inherit pkgs;
        modules = import ./home-modules.nix person ++ [
          (import ./home-packages.nix pkgs)
          {
            home.username = name;
            home.homeDirectory = "${if pkgs.stdenv.hostPlatform.isDarwin then "/Users" else "/home"}/${name}";
          }
        ];
      }
    );
in
lib.concatMapAttrs (name: person: lib.listToAttrs (map (laptop name person) person.laptops)) (
  import ../people.nix
)
