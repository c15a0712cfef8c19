{
  ngrok.people = [
    "tinker"
    "plain"
  ];
  terraform = {
    people = [ "tink" ];
    hosts = [ "lab" ];
  };
  unrar = {
    people = [ "lab" ];
    hosts = [ "tinker" ];
  };
}
