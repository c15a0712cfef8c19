{ config, lib, pkgs, ... }:
with import ../lib/declare.nix lib;
let
  inherit (lib) types;
  cfg = config.environment;
  word = types.oneOf [ types.int types.str types.path ];
  text = v: if builtins.isPath v then "${v}" else toString v;
  variables = set (types.nullOr (types.either (types.listOf word) word)) // {
    apply = vars: builtins.mapAttrs (_: v: lib.concatMapStringsSep ":" text (lib.toList v)) (lib.filterAttrs (_: v: v != null) vars);
  };
in
{
  options = {
    environment = each [ "extraInit" "shellInit" "loginShellInit" "interactiveShellInit" ] lines // {
      inherit variables;
      sessionVariables = variables;
      systemPackages = list types.package;
      pathsToLink = strings;
      shellAliases = set (types.nullOr (types.either types.str types.path));
    };
    system.path = required types.package;
  };
  config = {
    environment.variables = lib.mkMerge [ cfg.sessionVariables { EDITOR = lib.mkDefault "nano"; PAGER = lib.mkDefault "less"; } ];
    environment.pathsToLink = [ "/bin" ];
    system.path = pkgs.buildEnv { name = "system-path"; paths = cfg.systemPackages; inherit (cfg) pathsToLink; ignoreCollisions = true; };
  };
}
