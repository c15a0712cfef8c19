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
      AllowUsers = host.accounts;
      Banner = lib.mkIf (banner != null) "${pkgs.writeText "ssh_banner" banner}";
      PasswordAuthentication = false;
      KbdInteractiveAuthentication = false;
      AllowTcpForwarding = false;
      TrustedUserCAKeys = lib.mkIf certified "/etc/ssh/authority.pub";
    };
    # NixOS passes this through an unquoted here-document.
    extraConfig = lib.mkAfter (
      lib.escape [ "\\" "$" "`" ] (
        import ./rules.nix {
          inherit lib pkgs;
          inherit (policy) rules;
        }
      )
    );
  };
}
