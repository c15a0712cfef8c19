{ config, lib, ... }:
let
  inherit (lib) mkOption types;
  cfg = config.programs.quill;
in
{
  options.programs.quill = {
    enable = lib.mkEnableOption "Quill";
    author = mkOption { type = types.str; };
    tokenFile = mkOption {
      type = types.nullOr types.str;
      default = null;
    };
  };

  config = lib.mkIf cfg.enable {
    home.file = {
      "${config.xdg.configHome}/quill/config.ini".text = ''
        [quill]
        author=${cfg.author}
        templates=${config.xdg.configHome}/quill/templates
      '';
      "${config.xdg.configHome}/quill/hooks/on-save" = {
        text = builtins.readFile ../files/on-save.sh;
        executable = true;
      };
      "${config.xdg.configHome}/quill/templates" = {
        source = ../files/templates;
        recursive = true;
      };
      "${config.xdg.configHome}/quill/token" = lib.mkIf (cfg.tokenFile != null) {
        source = config.lib.file.mkOutOfStoreSymlink cfg.tokenFile;
      };
    };
  };
}
