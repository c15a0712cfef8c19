{ lib, ... }:
let
  inherit (lib) mkOption types;

  record.options = {
    name = mkOption {
      type = types.strMatching "@|[A-Za-z0-9_*.-]+";
      default = "@";
      description = "Relative to the domain, unless it ends in a dot.";
    };
    type = mkOption {
      type = types.enum [
        "A"
        "AAAA"
        "CNAME"
        "MX"
        "TXT"
      ];
    };
    value = mkOption {
      type = types.str;
      description = "As in a zone file, but for TXT, which is quoted and split for you.";
    };
    ttl = mkOption {
      type = types.nullOr types.ints.positive;
      default = null;
      description = "By default the domain's.";
    };
  };
in
{
  options = {
    dns = mkOption {
      type = types.bool;
      default = true;
      description = "Whether our name servers answer for it.";
    };

    ttl = mkOption {
      type = types.ints.positive;
      default = 3600;
    };

    mail = mkOption {
      type = types.listOf types.str;
      default = [ ];
      description = "The hosts that take its mail, the preferred one first.";
    };

    records = mkOption {
      type = types.listOf (types.submodule record);
      default = [ ];
    };

    sharedWith = mkOption {
      type = types.listOf types.str;
      default = [ ];
      description = "A grant: who else may give their sites names in it.";
    };
  };
}
