{ lib, ... }:
let
  site = lib.importJSON /home/postmaster/src/relays/site.json;
  recipient = builtins.getEnv "DIGEST_TO";
in
{
  system.stateVersion = "25.05";
  time.timeZone = site.timeZone;

  users.users.${builtins.getEnv "USER"} = {
    isNormalUser = true;
    extraGroups = [ "wheel" ];
  };

  services.digest = {
    enable = true;
    recipient = if recipient == "" then "root@localhost" else recipient;
    tokenFile = /run/keys/digest-token;
  };
}
