# An inventory that no answer has seen. The judge puts it in place of the repository's, and deploys it again with `later` set.
let
  later = false;

  schedules = [
    "@yearly" "@annually" "@monthly" "@midnight" "@hourly" "@weekly" "@daily"
    "*/7 */5 * * *" "59 23 * * *" "08 09 */10 */5 *" "0 3 1-31 * 1" "0 3 13 * 0-7" "0 3 1-7 * */2" "5 5 */3,2 * tue"
    "0 0 * * 5-7" "0 0 * * sun-wed" "1 1 * * 1-7/3" "10-50/20,3 0,23 29 FEB,dec Sun" "0  6 2-30/7 mar-nov/4 *"
    "0 2 * jan,apr,may,jun,jul,aug,sep,oct thu,sat" " 9 23 31 * 7" "*/90 * * * */7"
  ];
  clocks = builtins.genList (n: {
    name = "clock${toString n}";
    value = { schedule = builtins.elemAt schedules n; command = "true"; };
  }) (builtins.length schedules);

  long = name: {
    schedule = "@yearly";
    lock = name;
    command = "restic hold ${name}; restic done ${name}";
    secrets.RESTIC_PASSWORD_FILE = ./secrets/key;
  };
in
{
  # It leaves out all that it may.
  spare = { timeZone = "UTC"; jobs.only = { schedule = "@daily"; command = "true"; }; };

  annex = {
    timeZone = "America/Bogota";
    packages = [ "restic" "rsync" ];
    environment = { SITE = "annex 100%d"; RESTIC_REPOSITORY = "rest:https://vault.internal/a%2Fb"; };
    jobs = builtins.listToAttrs clocks // (if later then { } else { dropped = long "dropped"; }) // {
      changed = long "changed" // (if later then { command = "restic check"; } else { });
      paused = long "paused" // { paused = later; };
      overlong = long "overlong";
      helper = { schedule = "@yearly"; command = "sftp detach; sftp linger &"; };

      "/srv/www" = {
        schedule = [ "0 1 * * *" "30 2 1 * mon" ];
        user = "root";
        command = ''tar -c "$SITE" ~/www "''${LATER:-unset}" 'it'\'''s' a\ b; rsync "$NO_SUCH" # the site'';
      };
      ".dotfiles" = {
        schedule = "@daily";
        command = ''sftp -b - "5\%h" 'a\tb'%put $HOME "x" 50\%%%  rm a\b %EOF%bye'';
        environment = { NOTE = " it's $HOME `id` \\n %h"; TZ = "UTC"; EMPTY = ""; };
      };
      "Old tapes" = {
        schedule = "@daily";
        paused = true;
        command = "tar -c tapes";
        environment.SITE = "tape room";
      };
      "db-main" = {
        schedule = "@daily";
        lock = "db-main";
        command = "false | restic backup; false; sftp -b -%ls%";
        secrets = { RESTIC_PASSWORD_FILE = ./secrets/annex/secrets/key; SECOND_FILE = ./secrets/key; };
      };
      "db/main" = {
        schedule = "@daily";
        command = "restic check; exit 3";
        environment = { LATER = "set"; RESTIC_PASSWORD_FILE = "/dev/null"; };
        secrets.RESTIC_PASSWORD_FILE = ./secrets/key;
      };
      "in background" = {
        schedule = "@daily";
        command = "({ sleep 2; restic prune; } &)";
        secrets.RESTIC_PASSWORD_FILE = ./secrets/key;
      };
      "srv/www" = { schedule = "@daily"; command = "false | rsync -a $LATER $# .%"; };
      "z_last v1.2" = {
        schedule = "@daily";
        command = "sftp -b - %%a";
        environment = { NIX_CONF_DIR = "/etc/nix-backup"; LANG = "C.UTF-8"; };
      };
    };
  };
}
