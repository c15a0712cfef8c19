{ config, lib, pkgs, ... }:
with import ../lib/declare.nix lib;
let
  inherit (lib) types;
  file = { name, config, options, ... }: {
    options = {
      enable = flag true;
      target = option types.str name;
      text = maybe types.lines;
      source = required types.path;
      mode = option types.str "symlink";
      uid = option types.int 0;
      gid = option types.int 0;
      user = option types.str "+${toString config.uid}";
      group = option types.str "+${toString config.gid}";
    };
    config.source = lib.mkIf (config.text != null)
      (lib.mkDerivedConfig options.text (pkgs.writeText "etc-${lib.replaceString "/" "-" name}"));
  };
in
{
  options.environment.etc = set (types.submodule file);
  config.system.build.etc = pkgs.linkFarm "etc" (map (f: { name = "etc/${f.target}"; path = f.source; })
    (builtins.filter (f: f.enable) (builtins.attrValues config.environment.etc)));
}
