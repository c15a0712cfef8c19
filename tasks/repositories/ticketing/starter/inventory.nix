# What we run, and where. modules/fleet.nix says what each field means.
{
  domain = "core.tickets.example.org";
  publicDomain = "tickets.example.org";

  gateway = "10.40.0.1";
  publicGateway = "203.0.113.1";
  nameservers = [ "10.40.0.1" ];
  timeServers = [ "10.40.0.1" ];

  networks = {
    core = "10.40.0.0/24";
    # Through the site-to-site tunnel on the gateway.
    office = "10.50.0.0/24";
    # The hosting company's consoles and power switches.
    management = "10.60.0.0/24";
  };

  hosts = {
    edge1 = {
      role = "edge";
      address = "10.40.0.11";
      publicAddress = "203.0.113.11";
      rack = "a";
    };
    edge2 = {
      role = "edge";
      address = "10.40.0.12";
      publicAddress = "203.0.113.12";
      rack = "b";
    };
    app1 = {
      role = "app";
      address = "10.40.0.21";
      rack = "a";
    };
    app2 = {
      role = "app";
      address = "10.40.0.22";
      rack = "b";
    };
    db1 = {
      role = "database";
      address = "10.40.0.31";
      rack = "a";
      aliases = [
        "postgres"
        "sessions"
      ];
    };
    worker1 = {
      role = "worker";
      address = "10.40.0.41";
      rack = "b";
    };
    backup1 = {
      role = "backup";
      address = "10.40.0.51";
      rack = "b";
    };
    ops1 = {
      role = "ops";
      address = "10.40.0.61";
      rack = "a";
      aliases = [
        "ca"
        "status"
      ];
    };
  };

  partners = {
    payments = "api.psp.example.com";
    mail = "send.mail.example.com";
    bank = "batch.bank.example.com";
    offsite = "store.offsite.example.net";
    pager = "events.pager.example.net";
  };
}
