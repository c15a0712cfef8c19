{
  ngrok.people = [
    "tinker"
    "plain"
  ];
  packer = {
    people = [ "tinker" ];
    hosts = [ "annex" ];
  };
  terraform = {
    people = [ "tink" ];
    hosts = [ "lab" ];
  };
  unrar = {
    people = [ "lab" ];
    hosts = [ "tinker" ];
  };
}
