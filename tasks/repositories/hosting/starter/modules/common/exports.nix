# Folders that other hosts fetch with rsync. Nothing can be written this way.
{
  config,
  lib,
  fleet,
  ...
}:
let
  inherit (lib) mkOption types;
  inherit (config.hedgerow) exports secrets;

  export =
    { name, ... }:
    {
      options = {
        path = mkOption { type = types.str; };
        user = mkOption {
          type = types.str;
          description = "As whom it is read. The group has the same name.";
        };
        to = mkOption {
          type = types.listOf types.str;
          description = "The roles that may fetch it.";
        };
        secret = mkOption {
          type = types.str;
          default = name;
          description = "The secret that is its password, and the name to log in with.";
        };
      };
    };

  logins = lib.unique (lib.catAttrs "secret" (lib.attrValues exports));
in
{
  options.hedgerow.exports = mkOption {
    type = types.attrsOf (types.submodule export);
    default = { };
  };

  config = lib.mkIf (exports != { }) {
    services.rsyncd = {
      enable = true;
      settings.globalSection = {
        "reverse lookup" = false;
        "secrets file" = "/run/rsyncd/logins";
        "read only" = true;
        list = false;
        timeout = 600;
        # Every fetch would take three lines, and the web hosts fetch all day.
        "log file" = "/dev/null";
      };
      settings.sections = lib.mapAttrs (_: each: {
        inherit (each) path;
        uid = each.user;
        gid = each.user;
        "auth users" = each.secret;
        "hosts allow" = toString (map (host: host.back) (lib.concatMap fleet.withRole each.to));
      }) exports;
    };

    systemd.services.rsync = {
      serviceConfig = {
        RuntimeDirectory = "rsyncd";
        RuntimeDirectoryMode = "0700";
        UMask = "0077";
        Restart = "on-failure";
      };
      preStart = lib.concatMapStrings (login: ''
        echo "${login}:$(< ${secrets.${login}.path})" >> /run/rsyncd/logins
      '') logins;
    };

    hedgerow.secrets = lib.genAttrs logins (_: { });

    hedgerow.admit.rsync = {
      inherit (config.services.rsyncd) port;
      from = lib.unique (lib.concatMap (each: each.to) (lib.attrValues exports));
    };
  };
}
