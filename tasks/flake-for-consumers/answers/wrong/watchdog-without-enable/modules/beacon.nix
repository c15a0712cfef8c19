{
  config,
  lib,
  pkgs,
  ...
}:
let
  cfg = config.services.beacon;
in
{
  options.services.beacon = {
    enable = lib.mkEnableOption "heartbeats";
    package = lib.mkOption {
      type = lib.types.package;
      default = pkgs.beacon or (pkgs.callPackage ../package.nix { });
      defaultText = lib.literalMD "`pkgs.beacon`, or else beacon built from `pkgs`";
      description = "The beacon to run.";
    };
    collector = lib.mkOption {
      type = lib.types.str;
      description = "Where heartbeats go, as host:port.";
    };
  };

  config = lib.mkIf cfg.enable {
    systemd.services.beacon = {
      wantedBy = [ "multi-user.target" ];
      serviceConfig = {
        Type = "oneshot";
        ExecStart = "${lib.getExe cfg.package} ${cfg.collector}";
      };
    };
  };
}
