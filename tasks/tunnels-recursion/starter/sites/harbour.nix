{
  time.timeZone = "Europe/Lisbon";
  networking.nameservers = [ "10.1.0.53" ];
}
