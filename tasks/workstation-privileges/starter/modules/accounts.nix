{ lib, local, ... }:
{
  users.mutableUsers = false;

  users.users = lib.mapAttrs (name: account: {
    isNormalUser = !account.system;
    isSystemUser = account.system;
    group = account.team;
    extraGroups = account.groups;
    hashedPasswordFile = lib.mkIf (!account.system) "/var/lib/passwords/${name}";
  }) local.accounts;

  users.groups = lib.genAttrs (lib.concatMap (account: [ account.team ] ++ account.groups) (
    lib.attrValues local.accounts
  )) (_: { });
}
