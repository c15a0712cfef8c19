{ pkgs, ... }:
{
  home.packages = [
    pkgs.jq
    pkgs.sqlite
    pkgs.tmux
  ];
}
