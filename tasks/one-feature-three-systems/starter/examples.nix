{
  nixosModule,
  darwinModule,
  homeModule,
}:
let
  beacon = label: {
    services.beacon = {
      enable = true;
      inherit label;
    };
  };
  home =
    system: homeDirectory:
    import <home-manager/modules> {
      pkgs = import <nixpkgs> { inherit system; };
      configuration = {
        imports = [
          homeModule
          (beacon "Front desk")
        ];
        home = {
          inherit homeDirectory;
          username = "desk";
          stateVersion = "25.05";
        };
      };
    };
in
{
  server = import <nixpkgs/nixos> {
    system = "x86_64-linux";
    configuration.imports = [
      nixosModule
      (beacon "rack-1")
    ];
  };
  buildMac = import <nix-darwin> {
    system = "aarch64-darwin";
    configuration.imports = [
      darwinModule
      (beacon "mac-1")
    ];
  };
  linuxHome = home "x86_64-linux" "/home/desk";
  macHome = home "aarch64-darwin" "/Users/desk";
}
