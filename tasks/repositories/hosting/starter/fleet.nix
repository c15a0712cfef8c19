# The machines, and the names that are the co-op's own.
rec {
  domain = "hedgerow.example";
  # Every site can be reached as ID.pages.hedgerow.example, whatever other names it has.
  pages = "pages.${domain}";
  nameServers = [
    "ns1.${domain}"
    "ns2.${domain}"
  ];

  networks = {
    # A VLAN in the rack, on eth0 of every host.
    back.prefixLength = 24;
    # On eth1 of the hosts that have a public address.
    public = {
      prefixLength = 24;
      gateway = "192.0.2.1";
    };
  };

  hosts = {
    edge1 = {
      role = "edge";
      back = "10.20.0.11";
      public = "192.0.2.11";
    };
    edge2 = {
      role = "edge";
      back = "10.20.0.12";
      public = "192.0.2.12";
    };
    web1 = {
      role = "web";
      back = "10.20.0.21";
    };
    web2 = {
      role = "web";
      back = "10.20.0.22";
    };
    shell1 = {
      role = "shell";
      back = "10.20.0.31";
      public = "192.0.2.31";
    };
    db1 = {
      role = "database";
      back = "10.20.0.41";
    };
    vault = {
      role = "vault";
      back = "10.20.0.51";
      public = "192.0.2.51";
    };
  };

  # The hosts of a role, each with its `name`.
  withRole =
    role:
    builtins.filter (host: host.role == role) (
      builtins.attrValues (builtins.mapAttrs (name: host: host // { inherit name; }) hosts)
    );
}
