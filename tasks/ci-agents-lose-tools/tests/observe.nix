{
  repo,
  pkgs,
  lib,
  kit,
}:
let
  hosts = lib.mapAttrs (_: kit.shared) (import repo { });

  surroundings =
    { config, ... }:
    {
      imports = with kit.without; [ dhcp rsaKeys exporters ];
      networking.firewall.enable = kit.overriding false;
      networking.hosts."127.0.0.3" = [ "proxy.internal" "proxy.example.org" ];
      # A controller that never comes up stays running, for the other criteria to look at.
      systemd.services.jenkins = lib.mkIf config.services.jenkins.enable { serviceConfig.TimeoutStartSec = kit.overriding "infinity"; };
    };
in
{
  system = host: kit.bootableWith [ surroundings ] hosts.${host};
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
