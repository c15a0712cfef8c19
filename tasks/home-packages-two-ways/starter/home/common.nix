{ pkgs, ... }:
{
  home.stateVersion = "25.05";
  home.packages = [ pkgs.socat ];
  manual.manpages.enable = false;
  programs.man.enable = false;
}
