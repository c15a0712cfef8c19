{
  networking.firewall.allowedTCPPorts = [ 22 ];
  time.timeZone = "Asia/Tokyo";
  system.stateVersion = "25.05";
  office.wiki = {
    title = "Zoë's \"ridge\" notes & $HOME, 100% ours";
    domain = "notes.test";
    port = 4711;
    subnet = "10.77.9";
    dataDir = "/tank/notes";
    keyFile = "/run/secrets/notes";
  };
}
