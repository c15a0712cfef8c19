{ lib, ... }:
{
  nixpkgs = {
    buildPlatform = "x86_64-linux";
    hostPlatform = {
      system = "aarch64-linux";
      gcc.cpu = "cortex-a72";
    };
    overlays = [ (final: prev: { hello = prev.hello // { marks = prev.hello.marks or [ ] ++ [ "host" ]; }; }) ];
    config = {
      allowUnfreePredicate = package: lib.getName package == "unrar";
      permittedInsecurePackages = [ "host-legacy-1" ];
      blocklistedLicenses = [ lib.licenses.agpl3Only ];
      pulseaudio = true;
      packageOverrides = pkgs: { host-tool = pkgs.hello; };
    };
  };
  system.stateVersion = "26.05";

  users.users.robot.isNormalUser = true;
  home-manager.users.robot = {
    imports = [ ../home/common.nix ];
    nixpkgs.overlays = [ (final: prev: { hello = prev.hello // { marks = prev.hello.marks or [ ] ++ [ "robot" ]; }; }) ];
  };
}
