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
    lib.foldl' (
      jobs: job: lib.recursiveUpdate jobs { ${job.owner}.${job.name} = { inherit (job) command environment minutes; }; }
    ) { } model.jobs.all
  );
}
