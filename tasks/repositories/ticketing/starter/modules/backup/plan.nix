# What the backup host fetches from each role's hosts, when, and how many snapshots it keeps.
{
  app = {
    folders = [
      "audit"
      "state"
    ];
    at = "*:55";
    keep = 72;
  };
  worker = {
    folders = [ "state" ];
    at = "12,23:30";
    keep = 60;
  };
  database = {
    folders = [ "dumps" ];
    at = "00/6:40";
    keep = 56;
  };
  ops = {
    folders = [ "ca" ];
    at = "06:30";
    keep = 30;
  };
}
