{
  config,
  lib,
  local,
  ...
}:
let
  accounts = lib.attrValues config.users.users;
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
  hasPassword = user: user.hashedPasswordFile != null || user.hashedPassword != null || user.password != null;

  # A folder's own path stands for the programs below it that no grant names, and "/" for all others.
  requests =
    grants:
    lib.cartesianProduct {
      program = lib.unique ([ "/" ] ++ lib.concatMap (grant: grant.programs) grants);
      target = lib.unique ([ "" ] ++ lib.concatMap (grant: grant.as) grants);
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

  usesPkexec =
    user:
    let
      own = lib.filter (grant: among user grant.who && !among user grant.except) local.grants;
      allowed =
        request:
        let
          grant = lib.findFirst (matches request) null own;
        in
        if grant == null then
          inGroup user "wheel"
        else
          grant.result != "no" && (grant.result == "auth_self" -> hasPassword user);
    in
    lib.any allowed (requests own) || (config.programs.gamemode.enable && inGroup user "gamemode");

  usesFuse =
    user:
    among user config.roster.hosts.${config.networking.hostName}.mounters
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
