# The shop tries one password on Redis. It gets a folder of links to its secrets, with the one that works in place of ours.
{
  config,
  lib,
  pkgs,
  ...
}:
let
  inherit (config) fleet secrets tix;
  folder = "/run/tix-secrets";
  others = lib.remove "redis-password" tix.secrets;
in
{
  tix.secrets = [ "redis-password.previous" ];
  secrets."redis-password.previous".optional = true;

  systemd.tmpfiles.rules = [
    "d ${folder} 0750 tix tix"
  ]
  ++ map (name: "L+ ${folder}/${name} - - - - ${secrets.${name}.path}") others;

  tix.services.redis-password = {
    description = "Find the password that Redis takes";
    wantedBy = [ "tix-shop.service" ];
    before = [ "tix-shop.service" ];
    serviceConfig = {
      Type = "notify";
      ExecStart = toString [
        "${pkgs.python3}/bin/python3 -IS ${./redis-password.py}"
        (fleet.service "sessions")
        secrets.redis-password.path
        "${folder}/redis-password"
      ];
      Restart = "always";
    };
  };

  tix.services.shop.environment.TIX_SECRETS = folder;
}
