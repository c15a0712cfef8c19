{ lib, ... }:
{
  options.seen = lib.mkOption { type = lib.types.listOf lib.types.str; };
}
