{
  lib,
  host,
  policy,
  ...
}:
{
  users.users = lib.mapAttrs (name: account: {
    name = host.logins.${name} or name;
    openssh.authorizedKeys.keys = account.keys;
  }) (import ./accounts.nix { inherit lib host policy; });
}
