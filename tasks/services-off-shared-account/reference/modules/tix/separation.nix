# What each program can reach. Its dynamic user is in one static group, to which ACLs give its folders and a copy of its secrets.
#
# Data stays where it was, and `tix` can still write all of it. So a generation in which everything runs as `tix` finds
# it in order, even if this one had no time to tidy up.
{
  config,
  lib,
  pkgs,
  ...
}:
let
  inherit (lib) mkOption types;
  cfg = config.tix;

  names =
    description:
    mkOption {
      type = types.listOf types.str;
      default = [ ];
      inherit description;
    };

  groupOf = program: "as-${program}";
  copiesOf = program: "/run/tix-secrets/${program}";

  # systemd's credentials are as of the start, and the daemons must see a change without one.
  copySecrets = pkgs.writeShellScript "tix-copy-secrets" ''
    set -e
    exec 9</var/lib/secrets
    ${pkgs.util-linux}/bin/flock 9
    ${lib.concatLines (
      lib.mapAttrsToList (
        program: secrets:
        "${pkgs.rsync}/bin/rsync -rpog --mkpath --checksum --delete --chown=root:${groupOf program} --chmod=D750,F440 "
        + lib.concatMapStrings (name: "--include='/${name}' --include='/${name}/*' ") secrets
        + "--exclude='*' /var/lib/secrets/ ${copiesOf program}/"
      ) cfg.programs
    )}
  '';

  entries = rights: map (program: "g:${groupOf program}:${rights}");

  share =
    path: folder:
    let
      acl = [ "u:tix:rwX" ] ++ entries "rwX" folder.writers ++ entries "rX" folder.readers;
    in
    "share ${path} ${lib.concatStringsSep "," (acl ++ folder.acl)}";

  handOver = pkgs.writeShellScript "tix-hand-over" ''
    export PATH=${
      lib.makeBinPath [
        pkgs.acl
        pkgs.coreutils
        pkgs.findutils
      ]
    }
    ${builtins.readFile ./hand-over.sh}
  '';
in
{
  options.tix = {
    programs = mkOption {
      type = types.attrsOf (types.listOf types.str);
      description = "The programs on this host, and the secrets that each uses.";
    };
    folders = mkOption {
      description = "The programs' folders, by path.";
      type = types.attrsOf (
        types.submodule {
          options = {
            writers = names "Programs.";
            readers = names "Programs.";
            acl = names "More entries, for setfacl.";
          };
        }
      );
    };
    prepare = mkOption {
      type = types.lines;
      default = "";
      description = "Run by root once the folders are shared, and before any program starts.";
    };
    handOver = mkOption {
      type = types.path;
      readOnly = true;
      default = handOver;
      description = "hand-over.sh.";
    };
    sandbox = mkOption {
      type = types.raw;
      readOnly = true;
      description = "The settings of a service that runs a program.";
      default = program: {
        DynamicUser = true;
        User = "tix-${program}";
        SupplementaryGroups = groupOf program;
        Environment = [ "TIX_SECRETS=${copiesOf program}" ];
        ReadWritePaths = lib.filter (path: !lib.hasPrefix "/var/tmp/" path) (
          lib.attrNames (lib.filterAttrs (_: folder: lib.elem program folder.writers) cfg.folders)
        );
      };
    };
  };

  config = {
    users.groups = lib.genAttrs (map groupOf (lib.attrNames cfg.programs)) (_: { });

    secrets = lib.genAttrs (lib.concatLists (lib.attrValues cfg.programs)) (_: {
      onChange = "${copySecrets}";
    });

    # Not tmpfiles, whose modes would overwrite the ACLs' masks whenever it runs.
    systemd.services.prepare-tix = {
      description = "Give the ticketing programs their folders and secrets";
      serviceConfig = {
        Type = "oneshot";
        RemainAfterExit = true;
      };
      script = ''
        ${copySecrets}
        ${handOver} open ${lib.concatStringsSep "," (entries "x" (lib.attrNames cfg.programs))}
        ${lib.concatLines (lib.mapAttrsToList (path: folder: "${handOver} ${share path folder}") cfg.folders)}
        ${cfg.prepare}
      '';
    };
  };
}
