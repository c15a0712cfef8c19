{
  terraform.people = [ "ops" ];
  ngrok.people = [ "analyst" ];
  unrar.hosts = [ "devbox" ];
}
