{
  lib,
  pkgs,
  host,
  policy,
  ...
}:
let
  accounts = import ./accounts.nix { inherit lib host policy; };
  rules = import ./rules.nix {
    inherit
      lib
      pkgs
      host
      policy
      ;
  };
  certified = lib.any (account: account.principals != [ ]) (lib.attrValues accounts);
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
      Banner = lib.mapNullable rules.bannerFile rules.defaults.banner;
      PasswordAuthentication = false;
      KbdInteractiveAuthentication = false;
      AllowTcpForwarding = false;
      TrustedUserCAKeys = lib.mkIf certified "/etc/ssh/authority.pub";
    };
    # NixOS passes this through an unquoted here-document.
    extraConfig = lib.mkAfter (
      lib.escape [ "\\" "$" "`" ] (
        lib.concatMapStrings (name: rules.matchBlocks name (rules.of name)) host.accounts
      )
    );
  };
}
