{ lib, ... }:
let
  inherit (lib) mkOption types;

  hostName = types.strMatching "(\\*\\.)?([A-Za-z0-9-]+\\.)+[A-Za-z0-9-]+\\.?";

  redirect.options = {
    from = mkOption {
      type = types.strMatching "/[^ ?#$*]*|(/[^ ?#$*]*)?/\\*";
      description = "A path, or with `/*` at its end all that is below one.";
    };
    to = mkOption {
      type = types.strMatching "(/|https?://)[^ $]*";
      description = "A path on the same site, or a URL. A `*` at its end gets what the one in `from` stood for.";
    };
    status = mkOption {
      type = types.enum [
        301
        302
        307
        308
      ];
      default = 301;
    };
  };
in
{
  options = {
    enable = mkOption {
      type = types.bool;
      default = true;
    };

    names = mkOption {
      type = types.listOf hostName;
      default = [ ];
      description = "The names that it answers to, besides the one that every site gets.";
    };

    www = mkOption {
      type = types.bool;
      default = true;
      description = "Whether a name that is a whole domain brings `www` along, if that is free.";
    };

    canonical = mkOption {
      type = types.nullOr hostName;
      default = null;
      description = "The one of its names to which all the others redirect.";
    };

    https = mkOption {
      type = types.enum [
        "offer"
        "force"
      ];
      default = "offer";
    };

    headers = mkOption {
      type = types.attrsOf (types.nullOr (types.strMatching "[^$\n]+"));
      default = { };
      description = "Response headers. `null` takes away one of the plan's.";
    };

    redirects = mkOption {
      type = types.listOf (types.submodule redirect);
      default = [ ];
    };

    private = mkOption {
      type = types.bool;
      default = false;
      description = "Whether visitors need a password.";
    };

    allow = mkOption {
      type = types.listOf (types.strMatching "[0-9a-f.:]+(/[0-9]+)?");
      default = [ ];
      description = "If there are any, the only networks that may visit.";
    };

    notFound = mkOption {
      type = types.nullOr types.path;
      default = null;
      description = "The page that goes with a 404.";
    };

    publishers = mkOption {
      type = types.listOf types.str;
      default = [ ];
      description = "A grant: who may publish it, besides its owner.";
    };

    monitor = {
      enable = mkOption {
        type = types.bool;
        default = false;
      };
      path = mkOption {
        type = types.strMatching "/[^ ]*";
        default = "/";
      };
      minutes = mkOption {
        type = types.ints.between 1 60;
        default = 15;
      };
    };
  };
}
