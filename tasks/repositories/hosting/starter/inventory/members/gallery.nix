{
  number = 16;
  title = "Sluice Gallery";
  contacts = [ "curators@sluice.example" ];
  keys = [
    "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIM44fV4KKXLeqeUSmlKsO41YpNGA/J7s5ZRtkmZDo9LA front desk"
    {
      key = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIH227rztZhsJpg33uUR7RX2K0e49vFa8JxBKXyFb5HHe print shop";
      only = "upload";
    }
  ];

  domains."sluice.example" = { };

  sites.main.names = [ "sluice.example" ];
  # It took this over from the theatre.
  sites.festival = {
    names = [ "festival.millbrook.example" ];
    publishers = [ "@festival" ];
  };

  repositories.festival = {
    description = "The festival's programme.";
    writers = [ "@festival" ];
    deploy.live = "festival";
  };
}
