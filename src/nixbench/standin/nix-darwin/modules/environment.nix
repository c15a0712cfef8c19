{ config, lib, pkgs, ... }:
with import ./declare.nix lib;
let
  inherit (lib) types;
  file = { name, config, ... }: {
    options = {
      enable = flag true;
      text = lines;
      target = option types.str name;
      source = option types.path (pkgs.writeText (baseNameOf name) config.text);
    };
  };
in
{
  options = {
    environment = each [ "etc" "launchAgents" "launchDaemons" "userLaunchAgents" ] (set (types.submodule file))
      // each [ "extraInit" "shellInit" "loginShellInit" "interactiveShellInit" ] lines // {
        systemPackages = list types.package;
        pathsToLink = strings;
        shellAliases = set types.str;
        variables = set (types.either types.str (types.listOf types.str)) // { apply = builtins.mapAttrs (_: v: lib.join ":" (lib.toList v)); };
      };
    system.path = required types.package;
  };
  config.system.path = pkgs.buildEnv { name = "system-path"; paths = config.environment.systemPackages; ignoreCollisions = true; };
}
