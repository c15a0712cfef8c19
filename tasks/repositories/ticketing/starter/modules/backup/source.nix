# The side of a host that is backed up: an account that can read, and a list of folders.
{ config, lib, ... }:
let
  cfg = config.backup;
  expected = (import ./plan.nix).${config.fleet.self.role}.folders or [ ];
in
{
  options.backup.folders = lib.mkOption {
    type = lib.types.attrsOf lib.types.str;
    default = { };
    description = "What the backup host can fetch, by name. The account `backup` must be able to read it.";
  };

  config = lib.mkMerge [
    {
      assertions = lib.singleton {
        assertion = lib.attrNames cfg.folders == lib.naturalSort expected;
        message = ''
          ${config.networking.hostName} offers [ ${toString (lib.attrNames cfg.folders)} ] for backup,
          but modules/backup/plan.nix fetches [ ${toString expected} ].
        '';
      };
    }
    (lib.mkIf (cfg.folders != { }) {
      users.users.backup = {
        isSystemUser = true;
        uid = 901;
        group = "backup";
        description = "Reads for the backup host";
      };
      users.groups.backup.gid = 901;

      transfers.backup = {
        key = "backup";
        inherit (cfg) folders;
      };
    })
  ];
}
