{ lib, ... }:
let
  inherit (lib) mkOption types;
in
{
  options = {
    key = mkOption {
      type = types.str;
      description = "A line of a .pub file.";
    };

    from = mkOption {
      type = types.listOf (types.strMatching "[0-9a-f.:/]+");
      default = [ ];
      description = "The only addresses or networks that it works from.";
    };

    only = mkOption {
      type = types.nullOr (
        types.enum [
          "git"
          "upload"
        ]
      );
      default = null;
      description = "The one thing that it is good for.";
    };
  };
}
