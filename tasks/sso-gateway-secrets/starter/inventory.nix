{
  # gateway     the host that runs the realm's login page
  # domain      the cookie's domain; the login page is login.DOMAIN
  # sessions    "cookie", or "redis" where the provider's tokens are too large for a cookie
  # breakGlass  optional: whether local accounts can sign in when the provider is down
  realms = {
    staff = {
      gateway = "gate-staff";
      domain = "corp.example.org";
      issuer = "https://id.example.org/realms/staff";
      clientID = "staff-gateway";
      sessions = "redis";
      breakGlass = true;
    };
    partners = {
      gateway = "gate-partners";
      domain = "partners.example.org";
      issuer = "https://id.example.org/realms/partners";
      clientID = "partner-gateway";
      sessions = "cookie";
    };
  };

  # address  the host's own. Its subnet is shared with workstations and other people's machines.
  # seenAs   optional: the address that other hosts see it connect from, if its site has NAT
  # realm    the realm that its applications belong to
  # apps     by name; NAME.DOMAIN is passed on to `port`. `groups` limits who may use one, and the
  #          path prefixes in `public` need no login.
  hosts = {
    gate-staff = {
      address = "10.20.0.10";
      stateVersion = "24.05";
      realm = "staff";
      apps.wiki.port = 3000;
    };
    tools = {
      address = "10.20.0.31";
      stateVersion = "24.11";
      realm = "staff";
      apps.payroll = {
        port = 8100;
        groups = [ "finance" ];
      };
      apps.builds = {
        port = 8200;
        public = [ "/hooks/" ];
      };
    };
    gate-partners = {
      address = "10.40.0.10";
      stateVersion = "25.05";
      realm = "partners";
      apps.orders.port = 8300;
    };
  };
}
