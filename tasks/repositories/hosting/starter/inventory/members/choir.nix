{
  imports = [ ../shared/generator.nix ];

  number = 6;
  title = "Millbrook Community Choir";
  extras = [ "watched" ];
  contacts = [ "altos@singmillbrook.example" ];
  keys = [ "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIBvgaGp4Wkaez+ulow8G1ZHE4fITXg9VWaUebNQXP1Mn librarian" ];

  domains."singmillbrook.example" = import ../shared/mailbox.nix;

  sites.main.names = [ "SingMillbrook.example" ];
  sites.scores = {
    names = [ "scores.singmillbrook.example" ];
    private = true;
  };
}
