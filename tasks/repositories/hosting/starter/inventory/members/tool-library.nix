{
  number = 24;
  title = "Library of Things";
  plan = "standard";
  shell = false;
  contacts = [ "loans@example.org" ];
  keys = [ "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIPnTXUN3DTkJKmY+Zl6Crh2EqeDaPQ0QxAesraakDNKB counter" ];

  sites.main.names = [ "borrow.millbrook.example" ];
  # Replaced by the catalogue on the main site.
  sites.catalogue = {
    enable = false;
    names = [ "things.example" ];
  };

  databases.loans.readers = [ "repair-cafe" ];

  jobs.overdue = {
    schedule = "30 8 * * 1-5";
    command = "psql tool_library_loans -f overdue.sql > overdue.txt";
  };
}
