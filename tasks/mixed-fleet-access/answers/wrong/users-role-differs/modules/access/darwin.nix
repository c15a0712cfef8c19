{
  lib,
  pkgs,
  host,
  policy,
  ...
}:
let
  accounts = import ./accounts.nix { inherit lib host policy; };
  certified = lib.filterAttrs (_: account: account.principals != [ ]) accounts;
  login = name: host.logins.${name} or name;

  # A Mac's logins and groups are IT's, and say nothing about roles. So a rule names the logins that it is about,
  # and is left out if this host has none of them.
  forLogins =
    rule:
    let
      applies =
        name:
        (rule ? accounts -> lib.elem name rule.accounts)
        && (rule ? roles -> lib.any (role: lib.elem role rule.roles) accounts.${name}.roles);
      logins = map login (lib.filter applies host.accounts);
    in
    if rule ? accounts || rule ? roles then
      lib.optional (logins != [ ]) (removeAttrs rule [ "roles" ] // { accounts = logins; })
    else
      [ rule ];

  banner = host.banner or policy.banner;

  # What holds where no rule says otherwise. sshd's own defaults are spelled out too, or IT's settings would apply.
  # Keys and principals are read through cat, as StrictModes refuses files that are links into the store.
  defaults = [
    "AllowUsers ${toString (map login host.accounts)}"
    "PubkeyAuthentication yes"
    "PasswordAuthentication no"
    "KbdInteractiveAuthentication no"
    "AuthorizedKeysFile none"
    "AuthorizedKeysCommand /bin/cat /etc/ssh/nix_authorized_keys.d/%u"
    "AuthorizedKeysCommandUser _sshd"
    "X11Forwarding no"
    "AllowTcpForwarding no"
    "AllowAgentForwarding yes"
    "PermitTTY yes"
    "ForceCommand none"
    "Banner ${if banner == null then "none" else pkgs.writeText "banner" banner}"
  ]
  ++ lib.optionals (certified != { }) [
    "TrustedUserCAKeys /etc/ssh/authority.pub"
    "AuthorizedPrincipalsCommand /bin/cat /etc/ssh/nix_authorized_principals.d/%u"
    "AuthorizedPrincipalsCommandUser _sshd"
  ];
in
{
  users.users = lib.mapAttrs (name: account: {
    name = login name;
    openssh.authorizedKeys.keys = account.keys;
  }) accounts;

  environment.etc = {
    "ssh/authority.pub".text = policy.authority + "\n";

    # sshd keeps the first value that it reads, and services.openssh.extraConfig would come after IT's files.
    "ssh/sshd_config.d/000-access-policy.conf".text = ''
      ${lib.concatLines defaults}AuthorizedPrincipalsFile none
      ${lib.optionalString (certified == { }) "TrustedUserCAKeys none\n"}
      ${import ./rules.nix {
        inherit lib pkgs;
        rules = lib.concatMap forLogins policy.rules;
      }}
      # The defaults again, as any Match block of IT's would beat the global ones.
      Match All
      ${lib.concatMapStringsSep "\n" (line: "  ${line}") defaults}
    '';
  }
  // lib.mapAttrs' (
    name: account:
    lib.nameValuePair "ssh/nix_authorized_principals.d/${login name}" {
      text = lib.concatLines account.principals;
    }
  ) certified;
}
