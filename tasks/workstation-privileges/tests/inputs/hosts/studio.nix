{
  programs.gamemode.enable = true;
  programs.appimage.enable = true;
}
