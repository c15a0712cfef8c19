# Redis, which holds nothing but customers' sessions.
{ config, pkgs, ... }:
let
  limit = config.machine.memoryGiB * 1024 / 8;

  passwords = pkgs.writeShellScript "redis-passwords" ''
    set -euo pipefail
    PATH=${pkgs.coreutils}/bin:${config.services.redis.package}/bin
    secret=${config.secrets.redis-password.path}
    ${builtins.readFile ./redis-passwords.sh}
  '';

  # The first fails if the password was replaced outright, with no previous one to get in by.
  onChange = "${passwords} || systemctl try-restart redis-sessions.service";
in
{
  secrets.redis-password = { inherit onChange; };
  secrets."redis-password.previous" = {
    optional = true;
    onChange = ''
      # The app hosts find out by trying, and the new value may have come only just now.
      [ -e ${config.secrets."redis-password.previous".path} ] || sleep 8
      ${onChange}
    '';
  };

  systemd.services.redis-sessions.serviceConfig.ExecStartPost = "+${passwords}";

  services.redis.servers.sessions = {
    enable = true;
    bind = "0.0.0.0";
    port = 6379;
    requirePassFile = config.secrets.redis-password.path;
    databases = 1;
    maxclients = 2000;
    # To lose a few minutes' sessions in a crash is a nuisance and no more.
    save = [
      [
        300
        1
      ]
      [
        60
        5000
      ]
    ];
    settings = {
      maxmemory = "${toString limit}mb";
      maxmemory-policy = "volatile-ttl";
      rename-command = [
        ''FLUSHALL ""''
        ''FLUSHDB ""''
        ''KEYS ""''
      ];
    };
  };

  checks.sessions = {
    description = "Redis answers, and has room for more sessions";
    severity = "page";
    path = [
      config.services.redis.package
      pkgs.gawk
    ];
    script = ''
      export REDISCLI_AUTH=$(cat ${config.secrets.redis-password.path})
      used=$(redis-cli info memory | awk -F: '$1 == "used_memory" { print int($2 / 1048576) }')
      [ -n "$used" ] || fail "it doesn't answer"
      [ "$used" -lt ${toString (limit * 9 / 10)} ] || fail "$used MB of ${toString limit} are in use"
    '';
  };
}
