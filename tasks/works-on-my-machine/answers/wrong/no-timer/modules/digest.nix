{
  config,
  lib,
  pkgs,
  ...
}:
let
  cfg = config.services.digest;
  digest = pkgs.writeShellScript "digest" (builtins.readFile ../scripts/digest.sh);
in
{
  options.services.digest = {
    enable = lib.mkEnableOption "the daily digest";
    recipient = lib.mkOption { type = lib.types.str; };
    tokenFile = lib.mkOption { type = lib.types.path; };
  };

  config = lib.mkIf cfg.enable {
    systemd.services.digest = {
      environment = {
        DIGEST_TO = cfg.recipient;
        # Interpolating a path would copy the token into the store.
        DIGEST_TOKEN_FILE = toString cfg.tokenFile;
      };
      serviceConfig.ExecStart = digest;
    };
  };
}
