{
  config,
  lib,
  local,
  ...
}:
let
  accounts = lib.filter (user: user.enable) (lib.attrValues config.users.users);
  inGroup =
    user: name:
    user.group == name
    || lib.any (group: group.name == name && lib.elem user.name group.members) (
      lib.attrValues config.users.groups
    );
  among =
    user:
    lib.any (
      entry:
      entry == "*"
      || (if lib.hasPrefix "@" entry then inGroup user (lib.removePrefix "@" entry) else user.name == entry)
    );
  # "!" in place of a hash locks the account.
  hasPassword =
    user: user.hashedPasswordFile != null || lib.hasPrefix "$" (toString user.hashedPassword) || user.password != null;

  restore = "/opt/lab/restore";
  keepers = those (user: inGroup user "backups");

  # A folder's own path stands for the programs below it that no grant names, and "/" for all others.
  requests =
    grants:
    lib.cartesianProduct {
      program = lib.unique ([ "/" restore ] ++ lib.concatMap (grant: grant.programs) grants);
      target = [ "" ] ++ keepers ++ lib.intersectLists (lib.concatMap (grant: grant.as) grants) (map (user: user.name) accounts);
      place = [
        "console"
        "remote"
      ];
    };
  covers = program: path: if lib.hasSuffix "/" path then lib.hasPrefix path program else program == path;
  matches =
    request: grant:
    (grant.programs == [ ] || lib.any (covers request.program) grant.programs)
    && (grant.as == [ ] || lib.elem request.target grant.as)
    && (grant.from == "anywhere" || grant.from == request.place);

  grantsOf = user: lib.filter (grant: among user grant.who && !among user grant.except) local.grants;
  allowed =
    user: own: request:
    let
      grant = lib.findFirst (matches request) null own;
    in
    if grant == null then
      inGroup user "wheel"
    else
      grant.result != "no" && (grant.result == "auth_self" -> hasPassword user);

  # The requests that get something done for an account.
  successes =
    user:
    let
      own = grantsOf user;
    in
    lib.filter (
      request: (request.program == restore -> lib.elem request.target keepers) && allowed user own request
    ) (requests own);

  usesPkexec = user: successes user != [ ] || (config.programs.gamemode.enable && inGroup user "gamemode");

  # The restore tool mounts as the account that pkexec runs it as.
  restoring = lib.optionals config.security.polkit.enable (
    lib.catAttrs "target" (
      lib.filter (request: request.program == restore) (
        lib.concatMap successes (lib.filter (user: user.name != "root") accounts)
      )
    )
  );

  usesFuse =
    user:
    among user config.roster.hosts.${config.networking.hostName}.mounters
    || lib.elem user.name restoring
    || lib.any (mount: mount.account == user.name) (lib.attrValues local.mounts)
    || (config.programs.appimage.enable && user.isNormalUser);

  those = uses: map (user: user.name) (lib.filter uses accounts);
  onlyFor = group: {
    group = lib.mkForce group;
    permissions = "u+rx,g+x";
  };
in
{
  programs.fuse.enable = true;
  security.polkit.enablePkexecWrapper = true;

  users.groups.run-pkexec.members = those usesPkexec;
  users.groups.run-fusermount.members = those usesFuse;

  security.wrappers = {
    pkexec = lib.mkIf config.security.polkit.enable (onlyFor "run-pkexec");
    fusermount = onlyFor "run-fusermount";
    fusermount3 = onlyFor "run-fusermount";
  };
}
