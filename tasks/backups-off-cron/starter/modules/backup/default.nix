{ host, lib, ... }:
let
  locks = lib.unique ([ "repository" ] ++ map (job: job.lock) (lib.attrValues jobs));
  jobs = lib.mapAttrs (
    _: job:
    {
      user = "backup";
      lock = "repository";
      environment = { };
      secrets = { };
      paused = false;
    }
    // job
  ) (host.jobs or { });
in
{
  imports = [ ./jobs.nix ];
  _module.args = { inherit jobs; };

  users.groups.backup = { };
  users.users.backup = {
    isSystemUser = true;
    group = "backup";
    home = "/var/lib/backup";
    createHome = true;
  };

  systemd.tmpfiles.rules = [
    "d /run/backup-locks 0755 root root"
  ]
  ++ map (lock: "f /run/backup-locks/${lock} 0644 root root") locks;
}
