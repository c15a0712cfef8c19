{
  repo,
  lib,
  kit,
}:
let
  flake = kit.lockedFlake repo;
  hosts = lib.mapAttrs (_: kit.shared) flake.nixosConfigurations // flake.darwinConfigurations;

  surroundings = {
    imports = with kit.without; [ dhcp rsaKeys ];
    # The judge fails to log in many times, and needs no user's service manager when it succeeds.
    services.openssh.settings.PerSourcePenalties = kit.overriding "no";
    services.openssh.settings.MaxAuthTries = kit.overriding 20;
    security.pam.services.sshd.startSession = kit.overriding false;
    users.defaultUserShell = kit.overriding "/report";
  };

  # These checks need macOS.
  macs = lib.mapAttrs (
    _: mac: mac.extendModules { modules = [ { system.checks.text = kit.overriding ""; } ]; }
  ) flake.darwinConfigurations;
  knownGroups = { users, ... }: lib.filter (group: lib.elem group.name users.knownGroups) (lib.attrValues users.groups);

  # The steps of nix-darwin's activation that check and fill /etc, and the groups that it would make.
  activation =
    { config, pkgs, ... }:
    let
      entry = group: "${group.name}:x:${toString group.gid}:${lib.concatStringsSep "," group.members}\n";
    in
    pkgs.writeText "activate" ''
      printf %s ${lib.escapeShellArg (lib.concatMapStrings entry (knownGroups config))} >>/etc/group
      systemConfig=${config.system.build.etc}
      ${config.system.activationScripts.checks.text}
      ${config.system.activationScripts.etc.text}
    '';
in
{
  server = host: kit.bootableWith [ surroundings ] hosts.${host};
  serverBefore = host: kit.bootableWith [ surroundings kit.without.assertions ] hosts.${host};
  activations = (lib.head (lib.attrValues macs)).pkgs.linkFarm "activations" (lib.mapAttrs (_: activation) macs);

  # What else a Mac's activation would see to.
  managed =
    host:
    let
      inherit (macs.${host}) config;
    in
    {
      sshd = config.services.openssh.enable;
      users = config.users.knownUsers;
      groups = lib.catAttrs "name" (knownGroups config);
      complaints = kit.complaints macs.${host};
    };

  fleet = {
    hosts = import (repo + "/inventory.nix");
    policy = import (repo + "/policy.nix");
  };
  outline = host: kit.outline hosts.${host};
  stateVersion = host: hosts.${host}.config.system.stateVersion;
  complaints = host: kit.complaints hosts.${host};
  complete = host: kit.complete hosts.${host};
}
