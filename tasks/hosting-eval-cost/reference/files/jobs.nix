# cron gets only a job's name, since it makes something of its own of `%` and of line breaks.
{
  lib,
  hedge,
  model,
  ...
}:
{
  "crontab" = hedge.text.lines (
    map (job: "${job.time} ${job.owner} /run/current-system/sw/bin/run-job ${job.name}") model.jobs.all
  );

  "jobs.json" = builtins.toJSON (
    lib.mapAttrs (
      _: jobs: lib.listToAttrs (map (job: lib.nameValuePair job.name { inherit (job) command environment minutes; }) jobs)
    ) (hedge.byOwner model.jobs.all)
  );
}
