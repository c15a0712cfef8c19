{ config, lib, pkgs, ... }:
with import ../lib/declare.nix lib;
let
  inherit (lib) types;
  inherit (lib.generators) toGitINI;
  cfg = config.programs.git;
  word = types.oneOf [ types.str types.bool types.int ];
  words = types.either word (types.listOf word);
  ini = types.attrsOf (types.attrsOf (types.either words (types.attrsOf words)));
  moved = { userName = [ "user" "name" ]; userEmail = [ "user" "email" ]; aliases = [ "alias" ]; extraConfig = [ ]; };
  include = { config, ... }: {
    options = { condition = maybe types.str; path = required (types.either types.str types.path); contents = set types.anything; };
    config.path = lib.mkIf (config.contents != { }) (lib.mkDefault (pkgs.writeText "hm_gitconfig" (toGitINI config.contents)));
  };
  includeText = i: toGitINI (if i.condition == null then { include.path = "${i.path}"; } else { includeIf.${i.condition}.path = "${i.path}"; });
in
{
  imports = lib.mapAttrsToList (old: new: lib.mkRenamedOptionModule [ "programs" "git" old ] ([ "programs" "git" "settings" ] ++ new)) moved;
  options.programs.git = {
    enable = flag false;
    package = option (types.nullOr types.package) pkgs.git;
    settings = option ini { };
    iniContent = option ini { };
    ignores = strings;
    attributes = strings;
    includes = list (types.submodule include);
  };
  config = lib.mkIf cfg.enable {
    home.packages = lib.optional (cfg.package != null) cfg.package;
    programs.git.iniContent = cfg.settings;
    xdg.configFile = {
      "git/config".text = lib.mkMerge ([ (toGitINI cfg.iniContent) ] ++ map (i: lib.mkAfter (includeText i)) cfg.includes);
      "git/ignore" = lib.mkIf (cfg.ignores != [ ]) { text = lib.concatLines cfg.ignores; };
      "git/attributes" = lib.mkIf (cfg.attributes != [ ]) { text = lib.concatLines cfg.attributes; };
    };
  };
}
