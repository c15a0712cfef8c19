{
  repo,
  lib,
  kit,
}:
let
  hosts = lib.mapAttrs (_: kit.shared) (import repo { });
  hostFor =
    host: unseen:
    let
      inherit (builtins.fromJSON unseen) roster module;
    in
    if unseen == null then
      hosts.${host}
    else
      kit.shared ((import repo { inherit roster; }).${host}.extendModules { modules = [ module ]; });
  enabled = set: lib.filter (item: item.enable) (lib.attrValues set);
in
{
  machine =
    host: unseen:
    let
      inherit (hostFor host unseen) config;
      under = prefix: lib.filterAttrs (name: item: lib.hasPrefix prefix name && item.enable);
    in
    kit.unhashed {
      users = map (user: {
        inherit (user) name group isNormalUser;
        hasPassword = user.hashedPasswordFile != null || user.hashedPassword != null || user.password != null;
      }) (enabled config.users.users);
      groups = lib.mapAttrsToList (_: group: { inherit (group) name members gid; }) config.users.groups;
      wrappers = map (wrapper: wrapper // { source = toString wrapper.source; }) (
        lib.optionals config.security.enableWrappers (enabled config.security.wrappers)
      );
      polkit = config.security.polkit.enable;
      rules = lib.mapAttrs (_: file: file.text) (under "polkit-1/rules.d/" config.environment.etc);
      fuse = lib.concatMapStrings (file: file.text or file.source.text) (
        map (file: if file.text == null then file.source else file) (
          lib.attrValues (under "fuse.conf" config.environment.etc)
        )
      );
      mounts = lib.mapAttrs (_: unit: unit.text) (under "mount-" config.systemd.units);
      gamemode = config.programs.gamemode.enable;
      appimage = config.programs.appimage.enable;
    };

  roster = host: unseen: (hostFor host unseen).config.roster;
  complete = host: kit.complete hosts.${host};
  outline = host: kit.outline hosts.${host};
}
