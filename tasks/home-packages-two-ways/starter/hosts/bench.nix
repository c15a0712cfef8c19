# The PC on the test bench.
{
  nixpkgs = {
    hostPlatform = "x86_64-linux";
    overlays = [ (final: prev: { picocom = prev.picocom.overrideAttrs { NIX_CFLAGS_COMPILE = "-DTTY_Q_SZ=65536"; }; }) ];
  };
  system.stateVersion = "25.11";

  users.users.rig = {
    isNormalUser = true;
    extraGroups = [ "dialout" ];
  };

  home-manager.users.rig =
    { pkgs, ... }:
    {
      imports = [ ../home/common.nix ];
      home.packages = [ pkgs.picocom ];
    };
}
