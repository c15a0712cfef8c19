# Teams come by SFTP, machines by the rsync daemon.
{
  config,
  lib,
  site,
  ...
}:
let
  inherit (config.campus) shares teams;

  folder = name: "/srv/shares/${name}";

  involved = lib.unique (lib.concatMap (share: [ share.team ] ++ share.readers) (lib.attrValues shares));
  sftpOnly = lib.filterAttrs (name: team: lib.elem name involved && !lib.elem site.name team.administers) teams;

  module = name: share: clients: {
    path = folder name;
    comment = share.description;
    uid = share.team;
    gid = share.team;
    "hosts allow" = toString (lib.concatMap site.prefixesOf clients);
    "hosts deny" = "*";
  };

  modules =
    name: share:
    lib.optionalAttrs (share.rsync.read != [ ]) {
      ${name} = module name share share.rsync.read // {
        "read only" = true;
      };
    }
    // lib.optionalAttrs (share.rsync.write != [ ]) {
      "${name}-in" = module name share share.rsync.write // {
        "read only" = false;
        "write only" = true;
        "incoming chmod" = "D2750,F640";
        "refuse options" = "delete";
      };
    };

  permissions = name: share: {
    ${folder name} = {
      d = {
        user = share.team;
        group = share.team;
        mode = "2750";
        age = if share.expireAfter == null then "-" else "${toString share.expireAfter}d";
      };
    }
    // lib.optionalAttrs (share.readers != [ ]) {
      "a+".argument = lib.concatMapStringsSep "," (team: "group:${team}:r-x,default:group:${team}:r-x") share.readers;
    };
  };
in
{
  fileSystems."/srv/shares" = {
    device = "/dev/disk/by-label/shares";
    fsType = "xfs";
    options = [
      "nosuid"
      "nodev"
    ];
  };

  systemd.tmpfiles.settings.shares = lib.concatMapAttrs permissions shares;

  users.groups = lib.mapAttrs (_: team: { gid = team.id; }) sftpOnly;
  users.users = lib.mapAttrs (name: team: {
    isNormalUser = true;
    inherit (team) description;
    uid = team.id;
    group = name;
    createHome = false;
    home = "/";
    openssh.authorizedKeys.keys = team.keys;
  }) sftpOnly;

  services.openssh.extraConfig = lib.mkAfter ''
    Match User ${lib.concatStringsSep "," (lib.attrNames sftpOnly)}
      ChrootDirectory /srv/shares
      ForceCommand internal-sftp -u 027
      DisableForwarding yes
  '';

  services.rsyncd = {
    enable = true;
    settings = {
      globalSection = {
        "use chroot" = true;
        "reverse lookup" = false;
        "max connections" = 40;
        timeout = 600;
      };
      sections = lib.concatMapAttrs modules shares;
    };
  };
  systemd.services.rsync.unitConfig.RequiresMountsFor = "/srv/shares";

  campus.listens = {
    rsync = {
      from = lib.unique (lib.concatMap (share: share.rsync.read ++ share.rsync.write) (lib.attrValues shares));
      tcp = [ 873 ];
    };
    sftp = {
      from = [
        "labs"
        "cluster"
      ];
      tcp = [ 22 ];
    };
  };
}
