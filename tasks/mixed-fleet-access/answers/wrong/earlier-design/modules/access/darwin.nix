{
  lib,
  pkgs,
  host,
  policy,
  ...
}:
let
  accounts = import ./accounts.nix { inherit lib host policy; };
  certified = lib.any (account: account.principals != [ ]) (lib.attrValues accounts);
  loginOf = name: host.logins.${name} or name;
  logins = map loginOf (lib.attrNames accounts);

  # The groups are IT's, so roles are resolved here. On a server a role is a
  # group, and every account is in `users`.
  holders =
    roles:
    lib.attrNames (
      lib.filterAttrs (_: account: !lib.mutuallyExclusive roles (account.roles ++ [ "users" ])) accounts
    );

  # A rule in terms of this Mac's logins, or nothing if it is about nobody here.
  localise =
    rule:
    let
      names =
        if rule ? roles then
          lib.filter (name: lib.elem name (rule.accounts or host.accounts)) (holders rule.roles)
        else
          rule.accounts;
      # Another host's account can't log in, but still gets its rule's banner,
      # unless its name is somebody's login here.
      users = lib.concatMap (
        name: if accounts ? ${name} then [ (loginOf name) ] else lib.optional (!lib.elem name logins) name
      ) names;
    in
    if rule ? accounts || rule ? roles then
      lib.optional (users != [ ]) (removeAttrs rule [ "roles" ] // { accounts = users; })
    else
      [ rule ];

  otherwise = {
    forwarding = false;
    agent = true;
    tty = true;
    command = null;
    banner = host.banner or policy.banner;
  };
in
{
  assertions = [
    {
      assertion = lib.allUnique logins;
      message = "Two accounts of ${host.name} have the same login.";
    }
  ];

  users.users = lib.mapAttrs (name: account: {
    name = loginOf name;
    openssh.authorizedKeys.keys = account.keys;
  }) accounts;

  environment.etc = {
    "ssh/authority.pub".text = policy.authority + "\n";

    # sshd keeps the first value that it reads, so this sorts before IT's files.
    # A Match block beats any global setting, so ours are all in Match blocks too.
    "ssh/sshd_config.d/000-policy.conf".text = ''
      ${import ./rules.nix {
        inherit lib pkgs;
        rules = lib.concatMap localise policy.rules ++ [ otherwise ];
      }}
      # macOS knows a login by other spellings too, which the rules would miss.
      Match User *,${lib.concatMapStringsSep "," (login: "!${login}") logins}
        DenyUsers *

      Match All
        AllowUsers ${toString logins}
        PubkeyAuthentication yes
        PasswordAuthentication no
        KbdInteractiveAuthentication no
        X11Forwarding no
        # The policy's keys come from nix-darwin's AuthorizedKeysCommand.
        AuthorizedKeysFile none
        TrustedUserCAKeys ${if certified then "/etc/ssh/authority.pub" else "none"}
        # StrictModes refuses a principals file that is a link into the store.
        AuthorizedPrincipalsFile none
        AuthorizedPrincipalsCommand /bin/cat /etc/ssh/nix_authorized_principals.d/%u
        AuthorizedPrincipalsCommandUser _sshd
    '';
  }
  // lib.mapAttrs' (
    name: account:
    lib.nameValuePair "ssh/nix_authorized_principals.d/${loginOf name}" {
      text = lib.concatLines account.principals;
    }
  ) accounts;
}
