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
      target = if grant.as == [ ] then [ null ] else grant.as;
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
  survives =
    refused: grants:
    let
      grant = lib.head grants;
    in
    grants != [ ]
    && (
      if grant.result == "no" then
        survives (refused ++ boxes grant) (lib.tail grants)
      else
        lib.any (box: !lib.any (inside box) refused) (boxes grant) || survives refused (lib.tail grants)
    );
  usesPkexec =
    user:
    survives [ ] (
      lib.filter (grant: among user grant.who && !among user grant.except) (local.grants ++ [ fallback ])
    )
    || (config.programs.gamemode.enable && inGroup user "gamemode");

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
