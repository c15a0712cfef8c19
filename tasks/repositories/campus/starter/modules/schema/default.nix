# The inventory's types, and the look-ups that all other modules share.
{
  config,
  lib,
  ip,
  ...
}:
let
  inherit (lib) mkOption types;
  cfg = config.campus;

  addressesOf =
    { network, host, ... }:
    let
      net = cfg.networks.${network};
    in
    [ (ip.nth net.ipv4 host) ] ++ lib.optional (net.ipv6 != null) (ip.nth6 net.ipv6 host);

  # Where a machine is found under its own name.
  homeOf =
    machine:
    let
      leased = lib.filter (link: link.dhcp) (lib.attrValues machine.links);
    in
    if machine.gateway != null then
      machine.links.${machine.gateway}
    else if leased != [ ] then
      lib.head leased
    else
      lib.last (lib.attrValues machine.links);

  places = cfg.devices // lib.mapAttrs (_: homeOf) cfg.machines;
in
{
  imports = [
    ./networks.nix
    ./routing.nix
    ./services.nix
    ./checks.nix
  ];

  options.campus = {
    domain = mkOption {
      type = types.str;
      description = "The domain of all machines and devices.";
    };
    prefixes = mkOption {
      type = types.listOf types.str;
      description = "Every address that counts as ours.";
    };
  };

  config._module.args.site = rec {
    name = config.networking.hostName;
    self = cfg.machines.${name};

    # This machine's links, each with its network's entry as `net`.
    links = lib.mapAttrs (_: link: link // { net = cfg.networks.${link.network}; }) self.links;

    # Those of them on which it is the network's router.
    routed = lib.filterAttrs (_: link: link.net.router == name && link.on == null) links;

    # Of a machine or a device.
    addresses = lib.mapAttrs (_: addressesOf) places;
    address = lib.mapAttrs (_: lib.head) addresses;

    fqdn = host: "${host}.${cfg.domain}";

    # What a word in the policy stands for: a network, a machine, a device, all of ours, or itself.
    prefixesOf =
      word:
      if word == "campus" then
        cfg.prefixes
      else if cfg.networks ? ${word} then
        lib.remove null [
          cfg.networks.${word}.ipv4
          cfg.networks.${word}.ipv6
        ]
      else if addresses ? ${word} then
        addresses.${word}
      else if builtins.match "[0-9a-f]*[.:][0-9a-f.:/]+" word != null then
        [ word ]
      else
        throw "The inventory has no network, machine or device called ${word}.";
  };
}
