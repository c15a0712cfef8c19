# What is compared of a host, whether the kit or `nix eval` evaluates it.
{ config, pkgs, ... }:
let
  inherit (config.systemd.units."digest.service") text;
  users = builtins.filter (user: user.isNormalUser) (builtins.attrValues config.users.users);
in
{
  inherit (pkgs.stdenv.hostPlatform) system;
  inherit (config.system) stateVersion;
  inherit (config.time) timeZone;
  inherit (config.services.digest) enable recipient;
  inherit (config.networking) hostName;
  schedule = pkgs.lib.toList (config.systemd.timers.digest.timerConfig.OnCalendar or [ ]);
  tokenFile = toString config.services.digest.tokenFile;
  operators = map (user: [ user.name (user.group == "wheel" || builtins.elem user.name config.users.groups.wheel.members) ]) users;
  files = map (each: each.drvPath) [ config.system.build.etc config.system.path ];
  unit = builtins.unsafeDiscardStringContext text;
}
