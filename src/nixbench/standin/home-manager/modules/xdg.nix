{ config, lib, pkgs, ... }:
with import ../lib/declare.nix lib;
let
  cfg = config.xdg;
  home = config.home.homeDirectory;
  folders = { cache = ".cache"; config = ".config"; data = ".local/share"; state = ".local/state"; };
  everyFolder = f: lib.concatMapAttrs f folders;
in
{
  options.xdg = { enable = flag false; } // everyFolder (kind: folder: {
    "${kind}Home" = option lib.types.path "${home}/${folder}" // { apply = toString; };
    "${kind}File" = set (import ./file-type.nix { inherit lib pkgs home; base = cfg."${kind}Home"; });
  });
  config.home = {
    sessionVariables = lib.mkIf cfg.enable (everyFolder (kind: _: { "XDG_${lib.toUpper kind}_HOME" = cfg."${kind}Home"; }));
    file = lib.mkMerge [
      (everyFolder (kind: _: lib.mapAttrs' (name: lib.nameValuePair "${cfg."${kind}Home"}/${name}") cfg."${kind}File"))
      { "${cfg.cacheHome}/.keep".text = ""; "${cfg.stateHome}/.keep".text = ""; }
    ];
  };
}
