{ pkgs, profile, ... }:
{
  home = {
    stateVersion = "26.05";
    username = profile.account;
    homeDirectory = "${if pkgs.stdenv.hostPlatform.isDarwin then "/Users" else "/home"}/${profile.account}";
    packages = [ pkgs.rsync ];
  };

  manual.manpages.enable = false;
  programs.man.enable = false;
}
