{ lib, config, ... }:
{
  backup.exclude = lib.mkBefore [ "tmp" ];

  jobs.tidy = lib.mkIf config.shell {
    schedule = lib.mkDefault "weekly";
    command = "mkdir -p tmp && find tmp -mindepth 1 -mtime +30 -delete";
  };
}
