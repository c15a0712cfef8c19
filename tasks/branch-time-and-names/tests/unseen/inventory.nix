# Sites that the candidate hasn't seen, each with one host of the same name.
let
  site = { dns = [ "10.9.0.53" "10.9.0.54" ]; resolver = "resolved"; };
  host = name: rest: { site = name; role = "office"; } // rest;
in
{
  headOffice = { dns = [ "10.0.1.53" ]; ntp = [ "tock.example.org" "tick.example.org" ]; };

  sites.dairy = site // {
    families = [ "ipv6" ];
    mdnsDomains = [ "barn.local" "local" ];
    ntp = [ "fd00:4::123" ];
    timesyncd = ''
      ; a second opinion
      NTP=fd00:4::7
        NTP = fd00:4::8 fd00:4::6

      #NTP=fd00:4::9
      ConnectionRetrySec=20
      ConnectionRetrySec=45
      FallbackNTP=spare.example.org'';
  } // import ./deploy.nix;
  sites.quarry = site // {
    families = [ "ipv4" "ipv6" ];
    mdnsDomains = [ "local" "pit.example" "crusher.local" ];
    isolated = true;
    timesyncd = "FallbackNTP=10.5.0.10\n";
  };
  sites.stall = site // { ntp = [ "10.7.0.123" ]; };
  sites.depot = site // {
    families = [ "ipv4" "ipv6" ];
    mdnsDomains = [ "local" "depot.example.org" "yard.internal" ];
  };

  hosts = {
    dairy = host "dairy" { vpnAddress = "10.0.200.4"; };
    quarry = host "quarry" { };
    stall = host "stall" { vpnAddress = "10.0.200.7"; };
    depot = host "depot" { vpnAddress = "10.0.200.8"; mdnsLookups = false; };
  };
}
