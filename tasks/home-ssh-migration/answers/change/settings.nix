let
  quiet =
    ssh:
    (import <home-manager/modules> {
      pkgs = import <nixpkgs> { system = "x86_64-linux"; };
      configuration = {
        home = {
          username = "ops";
          homeDirectory = "/home/ops";
          stateVersion = "26.05";
          enableNixpkgsReleaseCheck = false;
        };
        programs.ssh = ssh // {
          enable = true;
          enableDefaultConfig = false;
        };
      };
    }).config.warnings == [ ];
in
{
  old = quiet { matchBlocks.forge.user = "git"; };
  new = quiet { settings.forge.User = "git"; };
}
