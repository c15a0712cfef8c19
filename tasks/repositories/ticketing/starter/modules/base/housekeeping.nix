{ config, pkgs, ... }:
{
  nix = {
    channel.enable = false;
    settings = {
      # Systems are built on ops1 and copied.
      allowed-users = [ "@wheel" ];
      max-jobs = config.machine.cores;
      auto-optimise-store = true;
    };
    gc = {
      automatic = true;
      dates = "Tue 05:00";
      # We have needed a generation that was five weeks old.
      options = "--delete-older-than 60d";
      persistent = false;
    };
  };

  services.journald.extraConfig = ''
    SystemMaxUse=2G
    MaxRetentionSec=90day
    RateLimitBurst=20000
  '';

  checks.failed-units = {
    description = "No unit has failed";
    path = [ config.systemd.package ];
    script = ''
      failed=$(systemctl --failed --no-legend --plain | cut -d' ' -f1 | xargs)
      [ -z "$failed" ] || fail "$failed"
    '';
  };

  checks.disk-space = {
    description = "Every disk is less than 85% full";
    path = [ pkgs.gawk ];
    script = ''
      full=$(df --output=pcent,target / ${toString (builtins.attrNames config.machine.volumes)} |
        awk 'NR > 1 && $1 + 0 >= 85 { print $2, $1 }' | xargs)
      [ -z "$full" ] || fail "$full"
    '';
  };
}
