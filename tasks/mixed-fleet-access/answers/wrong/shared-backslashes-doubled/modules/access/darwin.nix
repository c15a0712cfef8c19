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

  otherwise = {
    forwarding = false;
    agent = true;
    banner = host.banner or policy.banner;
  };

  rules = import ./rules.nix {
    inherit lib pkgs;
    rules = lib.filter (rule: rule.accounts != [ ]) (map byLogin policy.rules) ++ [ otherwise ];
  };
in
{
  imports = lib.mapAttrsToList (
    login: names:
    import ./shared.nix {
      inherit lib policy covers login;
      accounts = lib.getAttrs names accounts;
    }
  ) (lib.filterAttrs (_: names: lib.length names > 1) sharers);

  users.users = lib.genAttrs firsts (name: {
    name = login name;
    openssh.authorizedKeys.keys =
      accounts.${name}.keys
      ++ map (principal: ''cert-authority,principals="${principal}" ${policy.authority}'') accounts.${name}.principals;
  });

  # Read before IT's file, and all in Match blocks, since any of those beats a plain setting.
  environment.etc."ssh/sshd_config.d/010-access.conf".text = ''
    ${rules}
    Match All
      AllowUsers ${toString (map login host.accounts)}
      AuthorizedKeysFile none
      PasswordAuthentication no
      KbdInteractiveAuthentication no
      X11Forwarding no
  '';
}
