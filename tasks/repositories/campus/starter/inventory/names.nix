{
  # The research network's resolver, and a public one that also answers over the cable.
  forwarders = [
    "198.51.100.53"
    "198.51.100.153"
  ];

  delegations = {
    "ad.local" = "10.20.1.11";
    "hydro.example.net" = "172.22.0.53";
  };

  aliases = {
    ntp = "ns1";
    data = "files";
    login = "bastion";
    status = "www";
    lakes = "www";
    intranet = "www";
  };

  services = {
    "_ldap._tcp" = {
      target = "dc1";
      port = 389;
    };
    "_ntp._udp" = {
      target = "ns1";
      port = 123;
    };
  };

  # Names that are compiled into instruments, and who answers in their place.
  captured = {
    "time.vendor.example.com" = "ns1";
    "licence.optics.example.com" = "licences";
  };

  blocked = [
    "telemetry.vendor.example.com"
    "update.optics.example.com"
  ];

  timeSources = [
    "198.51.100.123"
    "198.51.100.124"
  ];
}
