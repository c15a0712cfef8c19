# What the builds of a worker or controller get, with its pools taken in.
{
  config,
  inventory,
  lib,
  pkgs,
}:
node:
let
  reached = entry: lib.concatMap (name: [ name ] ++ reached inventory.pools.${name}) (entry.pools or [ ]);
  # A pool that is reached twice ranks at its last place, below everything that builds on it.
  pools = lib.reverseList (lib.unique (lib.reverseList (reached node)));
  ranked = [ node ] ++ map (name: inventory.pools.${name}) pools;
  variables = lib.mergeAttrsList (lib.reverseList (lib.catAttrs "environment" ranked));
  all = field: lib.concatLists (lib.catAttrs field ranked);
in
{
  labels = all "labels";
  path = map (tool: lib.getAttrFromPath (lib.splitString "." tool) pkgs) (all "tools") ++ [
    pkgs.bash
    pkgs.gnutar
    pkgs.gzip
    pkgs.git
    config.programs.ssh.package
    config.nix.package
    config.services.jenkins.javaPackage
  ];
  environment = lib.mapAttrs (_: lib.replaceStrings [ "%" ] [ "%%" ]) (
    lib.filterAttrs (_: value: value != null) variables
  );
  unset = lib.attrNames (lib.filterAttrs (_: value: value == null) variables);
}
