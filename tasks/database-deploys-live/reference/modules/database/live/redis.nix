{
  config,
  lib,
  pkgs,
  ...
}:
let
  inherit (config.services.redis) package;
  cfg = config.services.redis.servers.sessions;

  word = value: if lib.isBool value then lib.boolToYesNo value else toString value;
  lines = name: values: map (value: "${name} ${word value}") (lib.toList values);
  file = pkgs.writeText "redis.conf" (lib.concatLines (lib.concatLists (lib.mapAttrsToList lines cfg.settings)));

  tool = "${pkgs.python3}/bin/python3 -IS ${./redis-settings.py} ${package}/bin";
in
{
  environment.etc."redis/sessions.conf".source = file;

  systemd.services.redis-sessions = {
    reloadTriggers = [ file ];
    serviceConfig = {
      # running.conf is a copy, and so says what the server has. redis.conf outlasts a rollback, and stays as NixOS writes it.
      ExecStartPre = lib.mkForce "+${pkgs.writeShellScript "redis-sessions-prepare" ''
        set -eu
        cd /run/redis-sessions
        cat /etc/redis/sessions.conf >running.conf
        printf 'include "%s"\nrequirepass %s\n' "$PWD/running.conf" "$(cat ${cfg.requirePassFile})" >nixos.conf
        echo "include \"$PWD/nixos.conf\"" >/var/lib/redis-sessions/redis.conf
        chown ${cfg.user}: running.conf nixos.conf /var/lib/redis-sessions/redis.conf
      ''}";
      ExecReload = "${tool} apply /etc/redis/sessions.conf";
      # NixOS takes this from maxclients, which would then need a restart.
      LimitNOFILE = 16384;
    };
  };

  assertions = lib.singleton {
    assertion = cfg.maxclients < 16000;
    message = "Raise Redis's LimitNOFILE before it gets so many clients.";
  };

  system.preSwitchChecks.redis = ''
    if [[ $2 != boot && -e /run/redis-sessions/running.conf ]]; then
      ${tool} check "$1/etc/redis/sessions.conf"
    fi
  '';
}
