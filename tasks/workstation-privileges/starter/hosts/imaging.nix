{
  programs.appimage.enable = true;
  programs.gamemode.enable = true;
  users.groups.gamemode.members = [ "postdoc" ];
}
