{
  repo,
  lib,
  kit,
}:
let
  flake = kit.lockedFlake repo;
  hosts = lib.mapAttrs (_: kit.shared) flake.nixosConfigurations // flake.darwinConfigurations;

  etc =
    host:
    lib.mapAttrs' (_: file: lib.nameValuePair "/etc/${file.target}" file) (
      lib.filterAttrs (_: file: file.enable) hosts.${host}.config.environment.etc
    );
in
{
  facts =
    host:
    let
      inherit (hosts.${host}) config;
      inherit (config) users;
      managed = group: !users ? knownGroups || lib.elem group.name users.knownGroups;
    in
    {
      enabled = config.services.openssh.enable;
      copied = lib.mapAttrs (_: file: file.mode or "symlink" != "symlink") (etc host);
      groups = lib.mapAttrs' (_: group: lib.nameValuePair group.name group.members) (
        lib.filterAttrs (_: managed) users.groups
      );
      primary = lib.mapAttrs' (_: user: lib.nameValuePair user.name (user.group or null)) users.users;
      knownUsers = users.knownUsers or [ ];
    };

  file =
    host: path:
    let
      inherit ((etc host).${path}) source;
    in
    {
      source = "${source}";
      text = source.text or null;
    };

  # Depends on sshd's configuration, and on all that it refers to.
  carrier =
    host: path:
    derivation {
      name = "carrier";
      system = "none";
      builder = "none";
      sources = lib.mapAttrsToList (_: file: "${file.source}") (
        lib.filterAttrs (name: _: name == path || lib.hasPrefix "/etc/ssh/" name) (etc host)
      );
    };

  outline = host: kit.outline hosts.${host};
  stateVersion = host: hosts.${host}.config.system.stateVersion;
  complaints = host: kit.failedAssertions hosts.${host}.config ++ hosts.${host}.config.warnings;
  complete = host: kit.complete hosts.${host};
}
