{ lib, ... }:
let
  inherit (lib) mkOption types;
in
{
  options = {
    enable = mkOption {
      type = types.bool;
      default = true;
    };

    connections = mkOption {
      type = types.ints.between 1 50;
      default = 5;
    };

    readers = mkOption {
      type = types.listOf types.str;
      default = [ ];
      description = "A grant: who else may connect, and read its tables.";
    };
  };
}
