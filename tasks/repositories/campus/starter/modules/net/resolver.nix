{
  config,
  lib,
  site,
  ...
}:
let
  leased = lib.any (link: link.dhcp) (lib.attrValues site.links);
in
{
  networking.domain = config.campus.domain;

  # A machine with a lease is told both.
  networking.nameservers = lib.mkIf (!leased && site.name != "ns1") [ site.address.ns1 ];
  networking.search = lib.mkIf (!leased) [ config.campus.domain ];

  networking.resolvconf.extraOptions = [
    "timeout:2"
    "attempts:2"
  ];

  # Enough to repair things while ns1 is down.
  networking.hosts = lib.mapAttrs' (
    name: _:
    lib.nameValuePair site.address.${name} [
      (site.fqdn name)
      name
    ]
  ) (removeAttrs config.campus.machines [ site.name ]);
}
