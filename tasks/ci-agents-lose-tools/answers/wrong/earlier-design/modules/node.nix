# Not a module: works out what a worker or a controller gets from its entry in
# the inventory. See docs/inventory.md and docs/builds.md.
{
  config,
  inventory,
  lib,
  pkgs,
}:
let
  pool = name: inventory.pools.${name} or (throw "inventory: there is no pool '${name}'");

  # The names of all the pools that an entry builds on, depth first.
  reachable =
    let
      visit =
        seen: entry:
        lib.foldl' (
          seen: name: if lib.elem name seen then seen else visit (seen ++ [ name ]) (pool name)
        ) seen (entry.pools or [ ]);
    in
    visit [ ];

  # Keeps that order, except that a pool waits for all those that build on it.
  rank =
    names:
    let
      isFree = name: !lib.any (other: lib.elem name ((pool other).pools or [ ])) names;
      next = lib.findFirst isFree (throw "inventory: there is a cycle among the pools ${toString names}") names;
    in
    if names == [ ] then [ ] else [ next ] ++ rank (lib.remove next names);

  tool =
    path:
    lib.attrByPath (lib.splitString "." path) (throw "inventory: nixpkgs has no tool '${path}'") pkgs;

  # NixOS appends coreutils, find, grep and sed to every service's path.
  baseTools = [
    pkgs.bash
    pkgs.gnutar
    pkgs.gzip
    pkgs.git
    config.programs.ssh.package
    config.nix.package
    config.services.jenkins.javaPackage
  ];
in
entry:
let
  # Highest rank first.
  layers = [ entry ] ++ map pool (rank (reachable entry));
  collect = field: lib.unique (lib.concatMap (layer: layer.${field} or [ ]) layers);
  variables = lib.foldl' (higher: layer: layer.environment or { } // higher) { } layers;
in
{
  labels = collect "labels";
  path = map tool (collect "tools") ++ baseTools;

  # For Environment=. NixOS quotes the values, but leaves systemd's specifiers active.
  environment = lib.mapAttrs (_: lib.replaceStrings [ "%" ] [ "%%" ]) (
    lib.filterAttrs (_: value: value != null) variables
  );

  # For UnsetEnvironment=. Leaving a variable out isn't enough, as systemd and
  # NixOS set some themselves, such as LANG.
  unset = lib.attrNames (lib.filterAttrs (_: value: value == null) variables);
}
