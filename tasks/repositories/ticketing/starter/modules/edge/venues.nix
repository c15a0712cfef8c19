# venues.nix, typed, since the account managers edit it.
{ config, lib, ... }:
let
  inherit (lib) mkOption types;
  venues = lib.attrValues config.edge.venues;

  list =
    pattern: description:
    mkOption {
      type = types.listOf (types.strMatching pattern);
      default = [ ];
      inherit description;
    };

  venue.options = {
    title = mkOption {
      type = types.str;
      description = "At the top of its pages.";
    };
    domains = list "[a-z0-9.-]+" "The first is the real one, and the others lead to it.";
    embedOn = list "https://[a-z0-9.*-]+" "Origins that may frame the shop.";
    office = list "[0-9./]+" "Its box office's addresses.";
    links = mkOption {
      type = types.attrsOf (types.strMatching "(/|https://)[^ \"$;]*");
      default = { };
      description = "Redirects on its own domain.";
    };
  };
in
{
  options.edge.venues = mkOption {
    type = types.attrsOf (types.submodule venue);
    description = "By the name that the venue has in the API.";
  };

  config = {
    edge.venues = import ../../venues.nix;
    edge.unlimited = lib.concatMap (each: each.office) venues;

    assertions = [
      {
        assertion = lib.allUnique (lib.concatMap (each: each.domains) venues);
        message = "venues.nix: a domain is there twice.";
      }
    ]
    ++ map (each: {
      assertion = each.links != { } -> each.domains != [ ];
      message = "venues.nix: ${each.title} has links, but no domain for them to be on.";
    }) venues;
  };
}
