{
  services.getty.autologinUser = "visitor";
  programs.bash.loginShellInit = ''
    [ "$USER" != visitor ] || exec /opt/lab/kiosk/show /srv/slides
  '';
}
