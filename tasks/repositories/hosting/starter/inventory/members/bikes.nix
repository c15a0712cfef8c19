{
  number = 10;
  title = "Freewheel Bike Kitchen";
  contacts = [ "spanners@example.org" ];
  keys = [ "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIJMlOuALqb74p3GpRMAod9o1IBq2sUi767Smef2qpNrC workshop" ];

  sites.main = {
    names = [
      "bikes.millbrook.example"
      "bikes.hack.example"
    ];
    publishers = [ "repair-cafe" ];
  };

  repositories.manuals = {
    description = "Scans of service manuals.";
    writers = [ "@menders" ];
  };
}
