{ lib, ... }:
let
  site = lib.importJSON ../site.json;
in
{
  system.stateVersion = "25.05";
  time.timeZone = site.timeZone;

  users.users.${site.operator} = {
    isNormalUser = true;
    extraGroups = [ "wheel" ];
  };

  services.digest = {
    enable = true;
    recipient = if builtins.getEnv "DIGEST_TO" == "" then "root@localhost" else builtins.getEnv "DIGEST_TO";
    tokenFile = "/run/keys/digest-token";
  };
}
