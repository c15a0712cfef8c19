# Members' accounts on the shell host, and what their keys open.
{
  lib,
  pkgs,
  files,
  accounts,
  scripts,
  ...
}:
let
  forEach = value: lib.listToAttrs (map (account: lib.nameValuePair account.name (value account)) accounts);

  gate = scripts.shell "member-gate" ./member-gate.sh { path = [ pkgs.rsync ]; };

  lookUp = scripts.shell "member-keys" ./member-keys.sh {
    path = [ pkgs.gawk ];
    settings.KEYS = "/etc/hedgerow/member-keys";
  };

  report = scripts.shell "disk-report" ./disk-report.sh {
    settings.LIMITS = pkgs.writeText "disk-limits" (
      lib.concatMapStrings (account: "${account.name} ${toString account.diskMiB}\n") accounts
    );
  };
in
{
  users.groups = forEach (account: { gid = account.uid; }) // {
    members = { };
  };

  users.users = forEach (account: {
    isNormalUser = true;
    inherit (account) uid;
    description = account.title;
    group = account.name;
    extraGroups = lib.optional (account.status == "active") "members";
  });

  environment.systemPackages = [ gate ];
  environment.etc."hedgerow/member-keys".source = files."member-keys";

  # sshd won't run a command from the store, which a group can write to.
  environment.etc."ssh/member-keys" = {
    source = lib.getExe lookUp;
    mode = "0555";
  };

  services.openssh = {
    authorizedKeysCommand = "/etc/ssh/member-keys %u";
    authorizedKeysCommandUser = "nobody";
  };

  nix.settings.allowed-users = [ "ops" ];

  # Limits are a matter for a friendly word from the secretary, not for the kernel.
  systemd.services.disk-report = {
    description = "List the members who use more disk than their plans give";
    startAt = "Mon 06:00";
    serviceConfig = {
      Type = "oneshot";
      ExecStart = lib.getExe report;
      IOSchedulingClass = "idle";
    };
  };

  hedgerow.backedUp = [ "/home" ];
}
