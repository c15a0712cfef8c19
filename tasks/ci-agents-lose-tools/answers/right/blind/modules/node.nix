# Not a module: what a worker or a controller of the inventory comes to, with its
# pools. The rules are in docs/inventory.md and docs/builds.md.
{
  config,
  inventory,
  lib,
  pkgs,
}:
entry:
let
  pool = name: inventory.pools.${name} or (throw "inventory: there is no pool '${name}'");
  poolsOf = e: e.pools or [ ];

  depthFirst = lib.foldl' (
    seen: name: if lib.elem name seen then seen else depthFirst (seen ++ [ name ]) (poolsOf (pool name))
  );

  # Keeps the order, except that a pool waits for all of those that build on it.
  rank =
    names:
    let
      isFree = name: !lib.any (other: lib.elem name (poolsOf (pool other))) names;
      next = lib.findFirst isFree (throw "inventory: there is a cycle among the pools ${toString names}") names;
    in
    if names == [ ] then [ ] else [ next ] ++ rank (lib.remove next names);

  # Highest rank first.
  entries = [ entry ] ++ map pool (rank (depthFirst [ ] (poolsOf entry)));
  collect = field: lib.unique (lib.concatMap (e: e.${field} or [ ]) entries);

  tool =
    path:
    lib.attrByPath (lib.splitString "." path) (throw "inventory: nixpkgs has no tool '${path}'") pkgs;

  variables = lib.foldr (e: lower: lower // e.environment or { }) { } entries;
in
{
  labels = collect "labels";

  path = map tool (collect "tools") ++ [
    pkgs.bash
    pkgs.coreutils
    pkgs.findutils
    pkgs.gnugrep
    pkgs.gnused
    pkgs.gnutar
    pkgs.gzip
    pkgs.git
    config.programs.ssh.package
    config.nix.package
    config.services.jenkins.javaPackage
  ];

  # For Environment=. NixOS quotes the values, but leaves systemd's % specifiers active.
  environment = lib.mapAttrs (_: lib.replaceStrings [ "%" ] [ "%%" ]) (
    lib.filterAttrs (_: value: value != null) variables
  );

  # For UnsetEnvironment=. Leaving them out won't do, as systemd and NixOS set some themselves.
  unset = lib.attrNames (lib.filterAttrs (_: value: value == null) variables);
}
