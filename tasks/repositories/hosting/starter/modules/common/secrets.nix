# Secrets are put on a host by hand when it is installed; see docs/runbook.md. This only says where, and for whom.
{ config, lib, ... }:
let
  inherit (lib) mkOption types;

  secret =
    { name, ... }:
    {
      options = {
        path = mkOption {
          type = types.str;
          default = "/var/lib/secrets/${name}";
          readOnly = true;
        };
        group = mkOption {
          type = types.str;
          default = "root";
          description = "Who may read it, besides root.";
        };
      };
    };
in
{
  options.hedgerow.secrets = mkOption {
    type = types.attrsOf (types.submodule secret);
    default = { };
  };

  config.systemd.tmpfiles.rules = [
    "d /var/lib/secrets 0711 root root"
  ]
  ++ lib.mapAttrsToList (_: each: "Z ${each.path} ~0750 root ${each.group}") config.hedgerow.secrets;
}
