{
  repo,
  pkgs,
  lib,
  kit,
}:
let
  hosts = lib.mapAttrs (_: kit.shared) (import repo { });

  facts =
    { config, ... }:
    let
      inherit (config.systemd) tmpfiles;
      mentions = lib.concatLines (
        [ config.services.vsftpd.extraConfig (toString config.services.vsftpd.userlistFile) ]
        ++ lib.mapAttrsToList (_: service: service.text) (lib.filterAttrs (name: _: isFtp name) config.security.pam.services)
      );
      isFtp = name: builtins.match ".*(ftp|scan).*" name != null;
      wanted =
        name:
        isFtp name
        || lib.hasPrefix "security/access" name
        || lib.hasInfix "/etc/${name}" mentions
        || (dirOf name != "." && lib.hasInfix "/etc/${dirOf name}" mentions);
      rule = path: entry: "'${entry.type}' '${path}' '${entry.mode}' '${entry.user}' '${entry.group}' '${entry.age}' ${entry.argument}";
      rules = paths: lib.concatLists (lib.mapAttrsToList (path: types: map (rule path) (lib.attrValues types)) paths);
      settings = lib.mapAttrs (_: rules) tmpfiles.settings;
    in
    {
      failed = kit.failedAssertions config;
      unit = config.systemd.units."vsftpd.service".text;
      etc = lib.mapAttrs' (_: file: lib.nameValuePair "/etc/${file.target}" "${file.source}") (
        lib.filterAttrs (name: file: wanted name && file.enable) config.environment.etc
      );
      tmpfiles = lib.filter (lib.hasInfix "/srv") (
        lib.concatLists (lib.attrValues (settings // { "00-nixos" = tmpfiles.rules ++ settings."00-nixos" or [ ]; }))
      );
      mountOptions = config.fileSystems."/srv".options;
      groups = lib.mapAttrs' (_: group: lib.nameValuePair group.name group.members) config.users.groups;
      users = lib.mapAttrs (_: user: {
        inherit (user) group home createHome homeMode hashedPasswordFile isNormalUser uid;
        keys = user.openssh.authorizedKeys.keys;
        shell = baseNameOf (user.shell.shellPath or user.shell);
      }) (lib.filterAttrs (_: user: user.enable) config.users.users);
      ssh = { inherit (config.services.openssh.settings) PasswordAuthentication KbdInteractiveAuthentication; };
    };
in
{
  bundle = host: pkgs.writeText "facts" (builtins.toJSON (facts hosts.${host}));
  complete = host: kit.complete hosts.${host};
  outline = host: kit.outline hosts.${host};
  inventory = import (repo + "/inventory.nix");
}
