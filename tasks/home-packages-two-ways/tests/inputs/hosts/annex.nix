{ lib, ... }:
{
  nixpkgs = {
    hostPlatform = "x86_64-linux";
    config = {
      allowUnfree = true;
      allowInsecurePredicate = package: lib.getName package == "host-legacy";
    };
    # As a host holds a tool back at an older nixpkgs.
    overlays = [
      (final: prev: {
        inherit
          (import prev.path {
            inherit (prev.stdenv.hostPlatform) system;
            config.allowUnfree = true;
            overlays = [ ];
          })
          packer
          ;
      })
    ];
  };
  system.stateVersion = "26.05";

  users.users.runner.isNormalUser = true;
  home-manager.users.runner =
    { pkgs, ... }:
    {
      imports = [ ../home/common.nix ];
      home.packages = [ pkgs.packer ];
    };
}
