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

  # Whether one pattern holds all that another does. For accounts, null is any.
  holds = outer: inner: outer == inner || (lib.hasSuffix "/" outer && lib.hasPrefix outer inner);
  boxes =
    grant:
    lib.cartesianProduct {
      path = if grant.programs == [ ] then [ "/" ] else grant.programs;
      target = if grant.as == [ ] then [ null ] else lib.filter (name: lib.any (user: user.name == name) accounts) grant.as;
      place = lib.filter (place: grant.from == place || grant.from == "anywhere") [
        "console"
        "remote"
      ];
    };
  inside = box: big: holds big.path box.path && big.place == box.place && (big.target == null || big.target == box.target);
  fallback = {
    who = [ "@wheel" ];
    except = [ ];
    programs = [ ];
    as = [ ];
    from = "anywhere";
    result = "auth_admin";
  };
  # Whether a part of some permission, as `parts` cuts it up, is outside the refusals before it.
  survives =
    parts: refused: grants:
    let
      grant = lib.head grants;
    in
    grants != [ ]
    && (
      if grant.result == "no" then
        survives parts (refused ++ boxes grant) (lib.tail grants)
      else
        lib.any (box: !lib.any (inside box) refused) (lib.concatMap parts (boxes grant))
        || survives parts refused (lib.tail grants)
    );
  tool = "/opt/lab/restore";
  restoreAs =
    user: box:
    let
      part = box // {
        path = tool;
        target = user.name;
      };
    in
    lib.optional (inGroup user "backups" && inside part box) part;
  working = box: if box.path == tool then lib.concatMap (user: restoreAs user box) accounts else [ box ];
  # Being asked for a password that one doesn't have is a refusal.
  asFor =
    user: grant:
    let
      secrets = [
        user.password
        user.hashedPassword
        user.hashedPasswordFile
      ];
    in
    grant // lib.optionalAttrs (grant.result == "auth_self" && lib.all isNull secrets) { result = "no"; };
  may =
    parts: user:
    survives parts [ ] (
      map (asFor user) (
        lib.filter (grant: among user grant.who && !among user grant.except) (local.grants ++ [ fallback ])
      )
    );
  usesPkexec = user: may working user || (config.programs.gamemode.enable && inGroup user "gamemode");
  restores =
    user:
    config.security.polkit.enable
    && inGroup user "backups"
    && lib.any (caller: caller.name != "root" && may (restoreAs user) caller) accounts;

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
  users.groups.run-fusermount3.members = those (user: usesFuse user || restores user);

  security.wrappers = {
    pkexec = lib.mkIf config.security.polkit.enable (onlyFor "run-pkexec");
    fusermount = onlyFor "run-fusermount";
    fusermount3 = onlyFor "run-fusermount3";
  };
}
