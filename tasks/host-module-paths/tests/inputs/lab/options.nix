{ lib, ... }:
{
  options.seen = lib.mkOption { type = lib.types.listOf lib.types.str; };
  # So that a module from the wrong repository loads, and a missing one is the only error.
  options.fleet = lib.mkOption { type = lib.types.anything; };
}
