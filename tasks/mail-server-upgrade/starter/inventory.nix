# Exported from the asset register.
#
# stateVersion     the release that the machine was installed with. Machines are often older than their job.
# mail.domain      the domain that it serves
# mail.firstPin    the nixpkgs pin with which mail was, or will be, first deployed to it. It never changes.
# mail.logLevel    optional, "info" by default. Some customers' contracts forbid that level, which logs addresses.
# mail.standbyFor  optional: the host whose backups it restores, ready to take over
{
  mx1 = {
    stateVersion = "24.05";
    mail = {
      domain = "example.org";
      firstPin = 12;
    };
  };
  mx2 = {
    stateVersion = "26.05";
    mail = {
      domain = "lists.example.org";
      firstPin = 14;
      logLevel = "warn";
    };
  };
  mx3 = {
    stateVersion = "26.11";
    mail = {
      domain = "clinic.example";
      firstPin = 15;
      logLevel = "warn";
    };
  };
}
