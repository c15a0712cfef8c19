{ lib, ... }:
let
  inherit (lib) mkOption types;

  grant =
    description:
    mkOption {
      type = types.listOf types.str;
      default = [ ];
      inherit description;
    };
in
{
  options = {
    enable = mkOption {
      type = types.bool;
      default = true;
    };

    description = mkOption {
      type = types.lines;
      default = "";
    };

    public = mkOption {
      type = types.bool;
      default = false;
      description = "Whether anybody may read its branches and tags on the web.";
    };

    readers = grant "Who may fetch, besides those who may push.";
    writers = grant "Who may push, besides its owner.";

    deploy = mkOption {
      type = types.attrsOf types.str;
      default = { };
      example.main = "shop";
      description = "For a branch, the site that a push publishes: one of the owner's, or `MEMBER/SITE`.";
    };
  };
}
