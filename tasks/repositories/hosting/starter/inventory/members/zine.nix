# Suspended by the board for unpaid dues. The tenants run its campaign page meanwhile.
{
  number = 18;
  title = "Backwater Zine";
  status = "suspended";
  contacts = [ "editors@backwater.example" ];
  keys = [ "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIEAatuPz4KNQmL/htQHe+jaNvMCLrUlFCSIlNqopYy68" ];

  domains."backwater.example" = { };

  sites.main.names = [ "backwater.example" ];
  sites.rents.names = [ "fairrents.millbrook.example" ];

  repositories.issues.readers = [ "@arts" ];

  jobs.index.command = "ls issues > issues.txt";
}
