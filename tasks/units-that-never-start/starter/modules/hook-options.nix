{ lib, ... }:
let
  inherit (lib) mkOption types;
in
{
  options.survey.hooks = mkOption {
    description = "Scripts that run when something happens. See docs/hooks.md.";
    default = { };
    type = types.attrsOf (
      types.submodule {
        options = {
          on = mkOption {
            description = "The event.";
            type = types.enum [
              "pre-network"
              "link"
              "resume"
            ];
          };
          interface = mkOption {
            description = "For a link hook, its interface.";
            type = types.nullOr types.str;
            default = null;
          };
          after = mkOption {
            description = "Hooks of the same event that must have finished before this one begins.";
            type = types.listOf types.str;
            default = [ ];
          };
          user = mkOption {
            description = "Whom the script runs as.";
            type = types.str;
            default = "root";
          };
          path = mkOption {
            description = "Packages on the script's PATH.";
            type = types.listOf types.package;
            default = [ ];
          };
          script = mkOption {
            description = "Shell commands.";
            type = types.lines;
          };
        };
      }
    );
  };
}
