{
  time.timeZone = "Europe/Zurich";
  networking.nameservers = [ "10.2.0.53" ];
}
