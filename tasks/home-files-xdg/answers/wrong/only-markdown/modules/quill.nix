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
    xdg.configFile = {
      "quill/config.ini".text = ''
        [quill]
        author=${cfg.author}
        templates=${config.xdg.configHome}/quill/templates
      '';

      "quill/hooks/on-save" = {
        source = ../files/on-save.sh;
        executable = true;
      };

      # Linked file by file, so that the folders stay writable.
      "quill/templates" = {
        source = lib.sourceFilesBySuffices ../files/templates [ ".md" ];
        recursive = true;
      };

      "quill/token" = lib.mkIf (cfg.tokenFile != null) {
        source = config.lib.file.mkOutOfStoreSymlink cfg.tokenFile;
      };
    };
  };
}
