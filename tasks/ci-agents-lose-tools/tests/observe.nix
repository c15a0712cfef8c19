{
  repo,
  pkgs,
  lib,
  kit,
}:
let
  hosts = lib.mapAttrs (_: kit.shared) (import repo { });

  surroundings = {
    networking.useDHCP = lib.mkForce false;
    networking.firewall.enable = lib.mkForce false;
    networking.hosts."127.0.0.3" = [ "proxy.internal" "proxy.example.org" ];
    services.openssh.hostKeys = lib.mkForce [ { type = "ed25519"; path = "/etc/ssh/host_key"; } ];
    services.prometheus.exporters.node.enable = lib.mkForce false;
  };
in
{
  system = host: kit.bootable (hosts.${host}.extendModules { modules = [ surroundings ]; });
  complete = host: kit.complete hosts.${host};
  outline = host: kit.outline hosts.${host};

  # The inventory, and for each tool in it the main program and the name in the store.
  inventory =
    let
      inventory = import (repo + "/inventory.nix");
      tools = lib.concatMap (entry: entry.tools) (lib.collect (entry: entry ? tools) inventory);
      named = package: [ package.meta.mainProgram (lib.removePrefix "/nix/store/" (kit.unhashed (lib.getBin package))) ];
      java = (lib.head (lib.attrValues hosts)).config.services.jenkins.javaPackage;
    in
    inventory
    // {
      tools = lib.genAttrs tools (tool: named (lib.getAttrFromPath (lib.splitString "." tool) pkgs)) // { java = named java; };
    };
}
