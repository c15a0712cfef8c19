{ config, lib, pkgs, ... }:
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
      "quill/config.ini".source = (pkgs.formats.ini { }).generate "config.ini" {
        quill = {
          inherit (cfg) author;
          templates = config.xdg.configHome + "/quill/templates";
        };
      };
      "quill/hooks/on-save".source = pkgs.writeScript "on-save" (builtins.readFile ../files/on-save.sh);
    }
    // lib.optionalAttrs (cfg.tokenFile != null) {
      "quill/token".source = config.lib.file.mkOutOfStoreSymlink cfg.tokenFile;
    }
    // lib.listToAttrs (
      map (source: {
        name = "quill" + lib.removePrefix (toString ../files) (toString source);
        value = { inherit source; };
      }) (lib.filesystem.listFilesRecursive ../files/templates)
    );
  };
}
