# What a machine itself may be asked, and by whom.
{
  config,
  lib,
  ip,
  site,
  ...
}:
let
  inherit (lib) mkOption types;
  match = import ./match.nix { inherit lib ip site; };

  portsOption =
    protocol:
    mkOption {
      type = types.listOf types.port;
      default = [ ];
      description = "${protocol} ports.";
    };

  rulesOf =
    name: entry:
    lib.concatMap (
      family:
      match.rules [
        (match.addresses family "saddr" entry.from)
        (match.ports entry)
        [ ''accept comment "${name}"'' ]
      ]
    ) match.families;
in
{
  options.campus.listens = mkOption {
    description = "Openings in this machine's own firewall.";
    default = { };
    type = types.attrsOf (
      types.submodule {
        options = {
          from = mkOption {
            type = types.listOf types.str;
            description = "In the words of inventory/policy.nix.";
          };
          tcp = portsOption "TCP";
          udp = portsOption "UDP";
        };
      }
    );
  };

  config.networking.firewall.extraInputRules = lib.concatLines (
    lib.unique (lib.concatLists (lib.mapAttrsToList rulesOf config.campus.listens))
  );
}
