# An inventory that no answer has seen. The judge puts it in place of the repository's.
let
  realm = name: more: {
    domain = "${name}.example.org";
    issuer = "https://id.example.org/realms/${name}";
    clientID = "${name}-gateway";
  } // more;
  host = more: { stateVersion = "25.11"; } // more;
in
{
  realms = {
    lab = realm "lab" { gateway = "bench"; sessions = "cookie"; breakGlass = true; };
    board = realm "board" { gateway = "tools"; sessions = "redis"; breakGlass = false; };
  };
  hosts = {
    bench = host {
      address = "10.50.0.4";
      seenAs = "198.51.100.4";
      realm = "lab";
      apps.samples = { port = 4100; groups = [ "field" "lab leads" ]; public = [ "/status/" ]; };
    };
    gate-field = host { address = "192.168.7.2"; seenAs = "198.51.100.77"; realm = "lab"; apps.notes.port = 4000; };
    annex = host { address = "10.50.0.30"; realm = "lab"; apps.stock.port = 4300; };
    tools = host { address = "10.60.0.9"; realm = "board"; apps.minutes.port = 4200; };
  };
}
