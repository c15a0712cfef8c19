{ pkgs, ... }:
{
  imports = [
    ../modules/accounts
    ../modules/git
    ../modules/jobs
    ../modules/publish
  ];

  # What members have asked for.
  environment.systemPackages = with pkgs; [
    gnumake
    jq
    postgresql_18
    python3
    rsync
    sqlite
    wget
  ];

  environment.variables.PGHOST = "db1";

  system.stateVersion = "23.11";
}
