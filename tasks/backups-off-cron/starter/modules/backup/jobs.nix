{
  host,
  jobs,
  lib,
  ...
}:
let
  variables = lib.mapAttrsToList (name: value: ''${name}="${value}"'');

  line =
    job: schedule:
    lib.concatStringsSep " " (
      lib.optional job.paused "#"
      ++ [
        schedule
        job.user
        "exec 9</run/backup-locks/${job.lock}; flock -n 9 || exit 0;"
      ]
      ++ lib.mapAttrsToList (name: file: "export ${name}=${file};") job.secrets
      ++ [ job.command ]
    );

  lines = job: variables job.environment ++ map (line job) (lib.toList job.schedule);
in
{
  services.cron.systemCronJobs =
    variables (host.environment or { }) ++ lib.concatMap lines (lib.attrValues jobs);
}
