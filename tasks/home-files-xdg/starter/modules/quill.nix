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
    home.activation.quill = lib.hm.dag.entryAfter [ "writeBoundary" ] ''
      mkdir -p ~/.config/quill/hooks
      cat > ~/.config/quill/config.ini <<EOF
      [quill]
      author=${cfg.author}
      templates=$HOME/.config/quill/templates
      EOF
      install -m 755 ${../files/on-save.sh} ~/.config/quill/hooks/on-save
      cp -rT --no-preserve=mode ${../files/templates} ~/.config/quill/templates
      ${lib.optionalString (cfg.tokenFile != null) "cp ${cfg.tokenFile} ~/.config/quill/token"}
    '';
  };
}
