{ pkgs, profile, ... }:
{
  home = {
    inherit (profile) stateVersion;
    username = profile.account;
    homeDirectory = "${if pkgs.stdenv.hostPlatform.isDarwin then "/Users" else "/home"}/${profile.account}";
    packages = [ pkgs.rsync ];
  };

  manual.manpages.enable = false;
  programs.man.enable = false;
}
