{ lib, pkgs, host, policy, ... }:
let
  # On a server, every account is in the group `users`.
  accounts = lib.mapAttrs (_: account: account // { roles = account.roles ++ [ "users" ]; }) (
    import ./accounts.nix { inherit lib host policy; }
  );
  login = name: host.logins.${name} or name;
  sharers = lib.groupBy login host.accounts;
  firsts = lib.getAttrs (map lib.head (lib.attrValues sharers)) accounts;
  roles = lib.unique (lib.concatMap (account: account.roles) (lib.attrValues accounts));
  group = role: "access-${role}";
  banner = host.banner or policy.banner;

  translate =
    rule:
    rule
    // lib.optionalAttrs (rule ? roles) { roles = map group rule.roles; }
    // lib.optionalAttrs (rule ? accounts) {
      accounts = map (name: if firsts ? ${name} then login name else "absent-${name}") rule.accounts;
    };
in
{
  users.users = lib.mapAttrs (name: account: {
    name = login name;
    openssh.authorizedKeys.keys = account.keys;
  }) firsts;

  users.knownGroups = map group roles;
  users.groups = lib.listToAttrs (
    lib.imap0 (
      index: role:
      lib.nameValuePair (group role) {
        gid = 7000 + index;
        members = map login (lib.filter (name: lib.elem role accounts.${name}.roles) (lib.attrNames firsts));
      }
    ) roles
  );

  environment.etc =
    lib.mapAttrs' (
      name: account:
      lib.nameValuePair "ssh/principals/${login name}" { text = lib.concatLines account.principals; }
    ) firsts
    // {
      "ssh/sshd_config.d/000-policy.conf".text = ''
        AllowUsers ${toString (map login host.accounts)}
        AuthorizedKeysFile none
        TrustedUserCAKeys ${pkgs.writeText "authority.pub" policy.authority}
        AuthorizedPrincipalsCommand /usr/bin/grep . /etc/ssh/principals/%u
        AuthorizedPrincipalsCommandUser _sshd
        AuthenticationMethods publickey
        AllowAgentForwarding yes
        X11Forwarding no
        Banner ${if banner == null then "none" else builtins.toFile "banner" banner}
        ${lib.concatStrings (
          lib.mapAttrsToList (
            login: names:
            lib.optionalString (lib.length names > 1) (
              import ./shared.nix {
                inherit lib pkgs login;
                inherit (policy) rules;
                accounts = lib.getAttrs names accounts;
              }
            )
          ) sharers
        )}
        ${import ./rules.nix {
          inherit lib pkgs;
          rules = map translate policy.rules ++ [ { forwarding = false; } ];
        }}
      '';
    };
}
