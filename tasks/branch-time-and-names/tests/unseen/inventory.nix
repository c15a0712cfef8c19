# Sites that the candidate hasn't seen, each with one host of the same name. The judge writes generation.nix.
# The second generation changes head office's time servers. The third isolates the quarry, and gives the dairy
# domains and lines of its own. The fourth gives the quarry a time server.
let
  generation = import ./generation.nix;
  site = { dns = [ "10.9.0.53" "10.9.0.54" ]; resolver = "resolved"; families = [ "ipv4" "ipv6" ]; };
  host = name: rest: { site = name; role = "office"; } // rest;
  dairyLater = {
    mdnsDomains = [ "barn.local" "local" "creamery.internal" ];
    timesyncd = ''
      ; a second opinion
      NTP=fd00:4::7
        NTP = fd00:4::8 fd00:4::6

      #NTP=fd00:4::9
      ConnectionRetrySec=20
      ConnectionRetrySec=45
      FallbackNTP=spare.example.org'';
  };
in
{
  headOffice.dns = [ "10.0.1.53" ];
  headOffice.ntp = if generation == 1 then [ "old.example.org" ] else [ "tock.example.org" "tick.example.org" ];

  sites.dairy = site // { families = [ "ipv6" ]; ntp = [ "fd00:4::123" ]; } // (if generation == 3 then dairyLater else { });
  sites.quarry = site // {
    mdnsDomains = [ "local" "pit.example" "crusher.local" ];
    isolated = generation >= 3;
    ntp = if generation == 4 then [ "10.5.0.123" ] else [ ];
    timesyncd = "FallbackNTP=10.5.0.10\n";
  };
  sites.depot = site // {
    mdnsDomains = [ "local" "depot.example.org" "yard.internal" ];
    ntp = [ "10.7.0.123" ];
    timesyncd = "NTP=\nNTP=10.7.0.9\nPollIntervalMinSec=64\n";
  };

  hosts = {
    dairy = host "dairy" { vpnAddress = "10.0.200.4"; };
    quarry = host "quarry" { };
    depot = host "depot" { vpnAddress = "10.0.200.8"; mdnsLookups = false; };
  };
}
