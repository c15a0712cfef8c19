# A host whose old definitions are wrapped, and depend on the rest of its configuration.
{ config, lib, ... }:
let
  cfg = config.fleet.backup;
in
{
  warnings = [ "the host's own" ];
  fleet.backup = {
    level = 9;
    dirs = lib.mkMerge [
      (lib.mkBefore [ "/a" ])
      (lib.mkIf (cfg.level > 5) [ "/level-${toString cfg.level}" ])
    ];
    target = lib.mkIf (cfg.level > 5) "tape.test:${toString cfg.level}";
  };
}
