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
    recipient = let e = builtins.getEnv "DIGEST_TO"; in if e == "" then site.recipient else e;
    tokenFile = "/run/keys/digest-token";
  };
}
