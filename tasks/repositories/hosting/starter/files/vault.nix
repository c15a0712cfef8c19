{ model, ... }:
{
  "backup-plan.json" = builtins.toJSON model.backups.batches;
  "monitor-targets.json" = builtins.toJSON model.monitoring.groups;
}
