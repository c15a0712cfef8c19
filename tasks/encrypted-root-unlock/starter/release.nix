builtins.mapAttrs (
  name:
  { config, ... }:
  if config.warnings == [ ] then
    config.system.build.toplevel
  else
    throw "${name} has warnings:\n${builtins.concatStringsSep "\n" config.warnings}"
) (import ./. { })
