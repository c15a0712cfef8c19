{
  config,
  lib,
  pkgs,
  utils,
  local,
  ...
}:
let
  mounts = lib.attrValues local.mounts;
in
{
  programs.fuse = {
    mountMax = 64;
    userAllowOther = lib.any (mount: mount.shared && mount.account != "root") mounts;
  };

  systemd.tmpfiles.rules = map (mount: "d ${mount.where} 0755 ${mount.account} - -") mounts;

  systemd.services = lib.mapAttrs' (
    name: mount:
    lib.nameValuePair "mount-${name}" {
      wantedBy = [ "multi-user.target" ];
      wants = [ "network-online.target" ];
      after = [ "network-online.target" ];
      path = [ (dirOf config.security.wrapperDir) ];
      serviceConfig = {
        Type = "notify";
        User = mount.account;
        LoadCredential = "rclone.conf:/var/lib/rclone/${name}.conf";
        Environment = "RCLONE_CONFIG=%d/rclone.conf";
        ExecStart = utils.escapeSystemdExecArgs (
          [
            (lib.getExe pkgs.rclone)
            "mount"
            mount.remote
            mount.where
          ]
          ++ lib.optional mount.shared "--allow-other"
        );
        ExecStop = "${config.security.wrapperDir}/fusermount3 -u ${mount.where}";
        Restart = "on-failure";
      };
    }
  ) local.mounts;
}
