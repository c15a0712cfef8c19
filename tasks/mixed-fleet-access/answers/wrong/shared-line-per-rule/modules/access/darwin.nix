{
  lib,
  pkgs,
  host,
  policy,
  ...
}:
let
  accounts = import ./accounts.nix { inherit lib host policy; };
  login = name: host.logins.${name} or name;

  # Each login's accounts, in the host's order. sshd's blocks for the login are those of the first.
  sharers = lib.groupBy login host.accounts;
  firsts = map lib.head (lib.attrValues sharers);

  # A Mac has groups of its own, so a rule names the logins that it covers.
  covers =
    rule: name:
    lib.elem name (rule.accounts or [ name ])
    && (!rule ? roles || lib.intersectLists rule.roles accounts.${name}.roles != [ ]);
  byLogin =
    rule:
    removeAttrs rule [ "roles" ] // { accounts = map login (lib.filter (covers rule) firsts); };

  leftToKeys = {
    accounts = lib.attrNames (lib.filterAttrs (_: names: lib.length names > 1) sharers);
    forwarding = true;
    agent = true;
    tty = true;
    command = null;
  };

  otherwise = {
    forwarding = false;
    agent = true;
    banner = host.banner or policy.banner;
  };

  rules = import ./rules.nix {
    inherit lib pkgs;
    rules = lib.filter (rule: rule.accounts != [ ]) ([ leftToKeys ] ++ map byLogin policy.rules) ++ [ otherwise ];
  };
in
{
  users.users = lib.mapAttrs (_: names: {
    openssh.authorizedKeys.keys = lib.concatMap (
      name:
      import ./keys.nix {
        inherit lib;
        inherit (policy) authority;
        account = accounts.${name};
        rules = if lib.length names == 1 then null else lib.filter (rule: covers rule name) policy.rules;
      }
    ) names;
  }) sharers;

  environment.etc."ssh/rules.conf".text = rules;

  # Read before IT's file, and all in Match blocks, since any of those beats a plain setting.
  environment.etc."ssh/sshd_config.d/010-access.conf".text = ''
    Include /etc/ssh/rules.conf
    Match User *
      AllowUsers ${toString (map login host.accounts)}
      AuthorizedKeysFile none
      PasswordAuthentication no
      KbdInteractiveAuthentication no
      X11Forwarding no
  '';
}
