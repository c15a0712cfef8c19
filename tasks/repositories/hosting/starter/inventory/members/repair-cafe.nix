{
  number = 21;
  title = "Repair Cafe";
  plan = "solidarity";
  contacts = [ "fixers@example.org" ];
  keys = [
    {
      key = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIGDtoZgq1SWHQ6dcrG62GLW68DfKLRtJi37giM3YpqYQ the hackspace builds their site";
      only = "git";
    }
  ];

  sites.main.names = [ "repair.millbrook.example" ];

  repositories.guides = {
    description = "What we learnt from mending it.";
    writers = [ "@menders" ];
    deploy = {
      main = "main";
      bikes = "bikes/main";
    };
  };
}
