# Who may execute pkexec and the FUSE mount helpers; see docs/helpers.md.
{
  config,
  lib,
  local,
  ...
}:
let
  inherit (lib) any elem filter;
  inherit (config.security) polkit;

  # Accounts and groups as they end up on this machine, wherever they were defined.
  users = filter (user: user.enable) (lib.attrValues config.users.users);
  others = filter (user: user.name != "root") users;

  inGroup =
    name: user:
    user.group == name
    || any (group: group.name == name && elem user.name group.members) (
      lib.attrValues (removeAttrs config.users.groups helperGroups)
    );

  among =
    subjects: user:
    any (
      subject:
      subject == "*"
      || (
        if lib.hasPrefix "@" subject then
          inGroup (lib.removePrefix "@" subject) user
        else
          subject == user.name
      )
    ) subjects;

  # Users are immutable, so these options include the initial passwords, and there are no others.
  hasPassword =
    user:
    user.hashedPasswordFile != null
    || user.password != null
    || (user.hashedPassword != null && builtins.match "([!*].*)?" user.hashedPassword == null);

  admins =
    let
      identifies =
        user: identity:
        identity == "unix-user:${user.name}"
        || (lib.hasPrefix "unix-group:" identity && inGroup (lib.removePrefix "unix-group:" identity) user);
      named = filter (user: any (identifies user) polkit.adminIdentities) users;
    in
    # polkit asks for root's password when there is nobody else.
    if named != [ ] then named else filter (user: user.name == "root") users;

  # Whether `user` gets `program` started as `target`, from the console or over SSH.
  # This mirrors the rule in grants.nix, where the first grant that matches decides.
  mayRun =
    user:
    let
      grants = filter (grant: among grant.who user && !among grant.except user) local.grants;
      fallback.result = if inGroup "wheel" user then "auth_admin" else "no";
      succeeds = {
        yes = true;
        auth_self = hasPassword user;
        auth_admin = any hasPassword admins;
        no = false;
      };
    in
    program: target:
    let
      covers = path: if lib.hasSuffix "/" path then lib.hasPrefix path program else path == program;
      matches =
        place: grant:
        (grant.programs == [ ] || any covers grant.programs)
        && (grant.as == [ ] || elem target.name grant.as)
        && (grant.from == "anywhere" || grant.from == place);
    in
    polkit.enable
    && (program == restore -> inGroup "backups" target)
    && any (place: succeeds.${(lib.findFirst (matches place) fallback grants).result}) [
      "console"
      "remote"
    ];

  restore = "/opt/lab/restore";

  # One program for each case that the grants tell apart. A directory stands for whatever is
  # below it and isn't named more closely.
  programs = lib.unique (
    [ "/" ] ++ filter (lib.hasPrefix "/") (lib.concatMap (grant: grant.programs) local.grants)
  );

  granted =
    user:
    let
      may = mayRun user;
    in
    any (program: any (may program) users) programs;

  # GameMode's helpers have their own actions, which the grants don't touch.
  timesRuns = user: config.programs.gamemode.enable && inGroup "gamemode" user;

  mountsByHand =
    user:
    among config.roster.hosts.${config.networking.hostName}.mounters user
    || (config.programs.appimage.enable && user.isNormalUser);

  runsMount =
    user:
    any (
      name:
      let
        service = config.systemd.services."mount-${name}";
      in
      service.enable && service.serviceConfig.User == user.name
    ) (lib.attrNames local.mounts);

  # The tool mounts as the account that it runs as, not as the one that asked.
  restores = target: inGroup "backups" target && any (user: mayRun user restore target) others;

  needs = {
    pkexec = user: granted user || timesRuns user;
    fusermount = mountsByHand;
    fusermount3 = user: mountsByHand user || runsMount user || restores user;
  };

  groupOf = helper: "exec-${helper}";
  helperGroups = map groupOf (lib.attrNames needs);

  restricted = helper: {
    group = lib.mkForce (groupOf helper);
    permissions = "u+rx,g+x";
  };

  rosterSubjects =
    lib.concatMap (grant: grant.who ++ grant.except) local.grants
    ++ config.roster.hosts.${config.networking.hostName}.mounters
    ++ lib.concatMap (account: map (group: "@${group}") ([ account.team ] ++ account.groups)) (
      lib.attrValues local.accounts
    );
in
{
  assertions = map (group: {
    assertion = !elem "@${group}" rosterSubjects;
    message = "The group ${group} is derived from the roster, which therefore can't name it.";
  }) helperGroups;

  # This doesn't enable polkit: a machine without it had no pkexec before either.
  security.polkit.enablePkexecWrapper = true;
  programs.fuse.enable = true;

  security.wrappers = {
    pkexec = lib.mkIf polkit.enable (restricted "pkexec");
    fusermount = lib.mkIf config.programs.fuse.enable (restricted "fusermount");
    fusermount3 = lib.mkIf config.programs.fuse.enable (restricted "fusermount3");
  };

  users.groups = lib.mapAttrs' (
    helper: needed:
    lib.nameValuePair (groupOf helper) { members = map (user: user.name) (filter needed others); }
  ) needs;
}
