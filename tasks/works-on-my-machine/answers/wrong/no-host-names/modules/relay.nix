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
    inherit (site) recipient;
    tokenFile = "/run/keys/digest-token";
  };
}
