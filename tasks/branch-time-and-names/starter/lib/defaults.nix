{
  site = {
    ntp = [ ];
    isolated = false;
    timesyncd = "";
    mdnsDomains = [ "local" ];
    families = [ "ipv4" ];
    resolver = "plain";
  };
  host = {
    mdnsLookups = true;
    vpnAddress = null;
  };
}
