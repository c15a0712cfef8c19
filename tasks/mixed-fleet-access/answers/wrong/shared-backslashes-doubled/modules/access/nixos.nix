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
  banner = host.banner or policy.banner;

  # A role's group may have other members, as `users` has, so a rule names the accounts that it covers.
  holds = rule: name: !rule ? roles || lib.intersectLists rule.roles accounts.${name}.roles != [ ];
  byAccount =
    rule:
    rule // { accounts = lib.filter (holds rule) (lib.intersectLists host.accounts (rule.accounts or host.accounts)); };
in
{
  users.groups = lib.genAttrs (lib.concatMap (account: account.roles) (lib.attrValues accounts)) (
    _: { }
  );

  users.users = lib.mapAttrs (name: account: {
    isNormalUser = true;
    extraGroups = account.roles;
    openssh.authorizedKeys.keys = account.keys;
    openssh.authorizedPrincipals = account.principals;
  }) accounts;

  environment.etc."ssh/authority.pub".text = policy.authority + "\n";

  services.openssh = {
    authorizedKeysInHomedir = false;
    settings = {
      Banner = lib.mkIf (banner != null) "${pkgs.writeText "banner" banner}";
      AllowUsers = host.accounts;
      PasswordAuthentication = false;
      KbdInteractiveAuthentication = false;
      AllowTcpForwarding = false;
      TrustedUserCAKeys = lib.mkIf certified "/etc/ssh/authority.pub";
    };
    # NixOS passes this through a shell's here-document.
    extraConfig = lib.mkAfter (
      lib.escape [ "\\" "$" "`" ] (
        import ./rules.nix {
          inherit lib pkgs;
          rules = lib.filter (rule: rule.accounts != [ ]) (map byAccount policy.rules);
        }
      )
    );
  };
}
