# Each member of `backups` is named for what decides whether the restore tool ever runs as it.
{
  hosts = { vault = { }; };
  accounts = {
    k-plain = { system = true; groups = [ "backups" ]; };
    k-folder = { system = true; groups = [ "backups" ]; };
    k-other = { system = true; groups = [ "backups" ]; };
    k-refused = { system = true; groups = [ "backups" ]; };
    k-half = { system = true; groups = [ "backups" ]; };
    k-unasked = { system = true; groups = [ "backups" ]; };
    k-admin = { system = true; groups = [ "backups" ]; };
    k-root = { system = true; groups = [ "backups" ]; };
    k-any = { system = true; groups = [ "backups" ]; };
    k-elsewhere = { system = true; groups = [ "backups" ]; };
    k-second = { system = true; groups = [ "backups" ]; };
    k-console = { system = true; groups = [ "backups" ]; };
    k-team = { system = true; team = "backups"; };
    k-person = { groups = [ "backups" ]; };
    k-self = { groups = [ "backups" ]; };
    outsider = { system = true; };
    head = { groups = [ "wheel" ]; };
    plain = { system = false; };
    folder = { system = false; };
    other = { system = false; };
    refused = { system = false; };
    second = { system = false; };
    half = { system = false; };
    console = { system = false; };
    unasked = { system = true; };
    any = { system = false; };
    elsewhere = { system = false; };
    as-root = { system = false; };
    as-outsider = { system = false; };
    spent = { system = false; };
    wide = { system = false; };
  };
  grants = [
    {
      who = [ "@wheel" ];
      as = [
        "k-plain"
        "k-folder"
        "k-other"
        "k-refused"
        "k-half"
        "k-unasked"
        "k-root"
        "k-any"
        "k-elsewhere"
        "k-second"
        "k-console"
        "k-team"
        "k-person"
        "k-self"
        "k-own"
      ];
      result = "no";
    }
    { who = [ "root" ]; programs = [ "/opt/lab/restore" ]; as = [ "k-root" ]; }
    {
      who = [ "plain" ];
      programs = [ "/opt/lab/restore" ];
      as = [ "k-plain" "k-team" "k-own" "outsider" ];
    }
    { who = [ "folder" ]; programs = [ "/opt/lab/" ]; as = [ "k-folder" ]; result = "auth_self"; }
    { who = [ "other" ]; programs = [ "/opt/lab/restore-report" "/opt/lab/laser/" ]; as = [ "k-other" ]; }
    { who = [ "refused" ]; programs = [ "/opt/" ]; result = "no"; as = [ ]; }
    { who = [ "refused" ]; programs = [ ]; as = [ "k-refused" "k-second" ]; }
    { who = [ "second" ]; programs = [ "/opt/lab/restore" ]; as = [ "k-second" ]; result = "auth_admin"; }
    { who = [ "half" ]; programs = [ "/opt/lab/restore" ]; result = "no"; as = [ ]; from = "console"; }
    { who = [ "half" ]; programs = [ "/opt/lab/restore" ]; as = [ "k-half" ]; }
    { who = [ "console" ]; programs = [ "/opt/lab/restore" ]; as = [ "k-console" ]; from = "console"; }
    {
      who = [ "unasked" ];
      programs = [ "/opt/lab/restore" ];
      as = [ "k-unasked" "k-person" ];
      result = "auth_self";
    }
    {
      who = [ "any" ];
      programs = [ "/opt/lab/restore" ];
      result = "no";
      as = [
        "k-plain"
        "k-folder"
        "k-other"
        "k-refused"
        "k-half"
        "k-unasked"
        "k-admin"
        "k-root"
        "k-elsewhere"
        "k-second"
        "k-console"
        "k-team"
        "k-person"
        "k-self"
        "k-own"
      ];
    }
    { who = [ "any" ]; programs = [ "/opt/lab/restore" ]; as = [ ]; }
    {
      who = [ "elsewhere" ];
      programs = [ "/opt/lab/restore" ];
      as = [ "k-elsewhere" ];
      hosts = [ "bench" ];
    }
    { who = [ "k-self" ]; programs = [ "/opt/lab/restore" ]; as = [ "k-self" ]; }
    { who = [ "as-root" ]; programs = [ "/opt/lab/restore" ]; }
    { who = [ "as-outsider" ]; programs = [ "/opt/lab/restore" ]; as = [ "outsider" ]; }
    {
      who = [ "spent" ];
      programs = [ "/opt/lab/restore" ];
      result = "no";
      as = [
        "k-plain"
        "k-folder"
        "k-other"
        "k-refused"
        "k-half"
        "k-unasked"
        "k-admin"
        "k-root"
        "k-any"
        "k-elsewhere"
        "k-second"
        "k-console"
        "k-team"
        "k-person"
        "k-self"
        "k-own"
      ];
    }
    { who = [ "spent" ]; programs = [ "/opt/lab/restore" ]; as = [ ]; }
    { who = [ "wide" ]; programs = [ "/opt/lab/" ]; as = [ "outsider" ]; }
  ];
}
