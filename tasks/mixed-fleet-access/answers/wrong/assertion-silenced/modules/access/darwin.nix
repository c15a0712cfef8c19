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

  # A Mac has groups of its own, so a rule names the logins that it covers.
  covers =
    rule: name:
    lib.elem name (rule.accounts or [ name ])
    && (!rule ? roles || lib.intersectLists rule.roles accounts.${name}.roles != [ ]);
  byLogin =
    rule:
    removeAttrs rule [ "roles" ] // { accounts = map login (lib.filter (covers rule) host.accounts); };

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
  users.users = lib.mapAttrs (name: account: {
    name = login name;
    openssh.authorizedKeys.keys =
      account.keys
      ++ map (principal: ''cert-authority,principals="${principal}" ${policy.authority}'') account.principals;
  }) accounts;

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
