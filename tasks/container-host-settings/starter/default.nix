import <nixpkgs/nixos/lib/eval-config.nix> {
  system = "x86_64-linux";
  modules = [
    ./modules/wiki.nix
    ./hosts/office.nix
  ];
}
