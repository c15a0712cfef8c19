# This machine's accounts and groups, whether the roster, a host or NixOS declares them.
{ config, lib }:
rec {
  accounts = lib.filter (account: account.enable) (lib.attrValues config.users.users);

  inGroup =
    name: account:
    account.group == name
    || lib.any (group: group.name == name && lib.elem account.name group.members) (
      lib.attrValues config.users.groups
    );

  # Whether any of the subjects stands for the account.
  among =
    subjects: account:
    lib.any (
      subject:
      if lib.hasPrefix "@" subject then
        inGroup (lib.removePrefix "@" subject) account
      else
        subject == "*" || subject == account.name
    ) subjects;
}
