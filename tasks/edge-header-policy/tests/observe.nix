{
  repo,
  inputs,
  lib,
  kit,
}:
let
  # A case is one of today's edges, or `public` with the sites of a file in `inputs`.
  edge =
    case: replaced:
    let
      today = case == "public" || case == "staff";
      given = if today then { virtualHosts = { }; } else import (inputs + "/${case}.nix") // { nixpkgs = <nixpkgs>; };
      systems = import repo (removeAttrs given [ "virtualHosts" ] // replaced);
    in
    (kit.shared systems.${if today then case else "public"}).extendModules {
      modules = [ { services.nginx = { inherit (given) virtualHosts; }; } ];
    };

  bootable = kit.bootableWith [
    { networking.interfaces.eth0.ipv4.addresses = [ { address = "10.0.0.2"; prefixLength = 16; } ]; }
    kit.without.dhcp
    kit.without.rsaKeys
    kit.without.certificateOrders
  ];
in
{
  system = case: bootable (edge case { });
  outline = case: let it = edge case { }; in builtins.seq (kit.complete it) (kit.outline it);

  withoutPolicy = case: bootable (edge case { policy = { }; });
  # An edge's policy, its own sites, and the names that belong to none of them.
  plan =
    case:
    let
      inherit (edge case { }) config;
      inherit (config.edge) catalogue policy;
      sites = lib.filterAttrs (_: site: site.edge == config.networking.hostName) catalogue;
    in
    {
      inherit policy;
      sites = lib.mapAttrs (domain: site: {
        inherit (site) aliases;
        paths = lib.attrNames site.routes ++ lib.attrNames (policy.sites.${domain}.paths or { });
        roots = lib.remove null (lib.catAttrs "files" (lib.attrValues site.routes));
        passwordFiles = lib.remove null (lib.catAttrs "passwordFile" (lib.attrValues site.routes));
      }) sites;
      otherNames = lib.attrNames (removeAttrs (config.services.nginx.virtualHosts // catalogue) (lib.attrNames sites));
    };
}
