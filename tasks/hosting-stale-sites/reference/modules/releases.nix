# What the shell host and the web hosts agree on about published sites. See docs/publishing.md.
{ config, lib, ... }:
let
  inherit (lib) mkOption types;
  cfg = config.hedgerow.releases;
in
{
  imports = [ ./releases/sync.nix ];

  options.hedgerow.releases = {
    folder = mkOption {
      type = types.str;
      default = "/srv/releases";
    };

    keep = mkOption {
      type = types.ints.positive;
      default = 5;
      description = "How many releases of a site are kept, the live one included.";
    };

    nudgePort = mkOption {
      type = types.port;
      default = 8730;
      description = "A web host that is connected to here fetches what is new, and answers when it is done.";
    };
  };

  config = {
    users.users.releases = {
      isSystemUser = true;
      uid = 390;
      group = "releases";
    };
    users.groups.releases.gid = 390;

    # Private sites are in there.
    systemd.tmpfiles.rules = [ "d ${cfg.folder} 0750 releases releases" ];
  };
}
