{
  networking.hostName = "office";
  networking.firewall.allowedTCPPorts = [ 443 ];
  time.timeZone = "Europe/Lisbon";
  system.stateVersion = "25.05";

  office.wiki = {
    title = "Harbour handbook";
    domain = "wiki.example.org";
    port = 8090;
    dataDir = "/srv/handbook";
  };
}
