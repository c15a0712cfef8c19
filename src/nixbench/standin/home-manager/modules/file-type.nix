# Files under `base`, whose targets end up relative to the home folder.
{ lib, pkgs, home, base }:
with import ../lib/declare.nix lib;
lib.types.submodule ({ name, config, ... }: {
  options = {
    enable = flag true;
    target = option lib.types.nonEmptyStr name // {
      apply = path: lib.removePrefix "${home}/" (if lib.hasPrefix "/" path then path else "${base}/${path}");
    };
    text = maybe lib.types.lines;
    source = required lib.types.path;
    executable = maybe lib.types.bool;
    recursive = flag false;
    force = flag false;
    onChange = lines;
  };
  config.source = lib.mkIf (config.text != null) (lib.mkDefault (pkgs.writeTextFile {
    name = "hm_${lib.strings.sanitizeDerivationName name}";
    inherit (config) text;
    executable = config.executable == true;
  }));
})
