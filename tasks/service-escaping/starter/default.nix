import <nixpkgs/nixos/lib/eval-config.nix> {
  system = builtins.currentSystem;
  modules = [
    ./modules/courier.nix
    ./hosts/depot.nix
  ];
}
