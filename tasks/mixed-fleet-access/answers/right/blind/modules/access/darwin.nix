{
  lib,
  pkgs,
  host,
  policy,
  ...
}:
let
  accounts = import ./accounts.nix { inherit lib host policy; };
  networks = import ./networks.nix { inherit lib; };
  rules = import ./rules.nix {
    inherit
      lib
      pkgs
      host
      policy
      ;
  };

  # Each login's accounts, in the host's order.
  logins = lib.groupBy (name: host.logins.${name} or name) (lib.unique host.accounts);
  shared = names: lib.length names > 1;

  # In a key's option, a backslash escapes a double quote and nothing else.
  quote = text: ''"${lib.escape [ "\"" ] text}"'';

  # A final backslash would escape the closing quote. Keep it literal, and put a space after it.
  quoteCommand =
    command:
    let
      line = lib.trim command;
      unpaired = lib.hasSuffix "\\" (lib.replaceStrings [ "\\\\" ] [ "" ] line);
    in
    quote (line + lib.optionalString unpaired "\\" + lib.optionalString (lib.hasSuffix "\\" line) " ");

  # Match can't tell the accounts of a shared login apart, so their rules go on their keys: a list
  # of options for each region that the client may be in.
  optionsByRegion =
    name:
    let
      own = rules.of name;
      regions = networks.regions (lib.catAttrs "from" own);
    in
    map (
      region:
      let
        applying = lib.filter (rule: rule ? from -> region.satisfies rule.from) own;
        settings = lib.foldr (rule: later: later // rule) rules.defaults applying;
      in
      lib.optional (lib.length regions > 1) "from=${quote (lib.concatStringsSep "," region.patterns)}"
      ++ lib.optional (!settings.forwarding) "no-port-forwarding"
      ++ lib.optional (!settings.agent) "no-agent-forwarding"
      ++ lib.optional (!settings.tty) "no-pty"
      ++ lib.optionals (settings.command != null) [
        "no-user-rc" # as ForceCommand implies
        "command=${quoteCommand settings.command}"
      ]
    ) regions;

  # Principals go here too. In a principals file sshd stops at the first line for a principal,
  # whatever its `from`, and cuts a command at `#`.
  keyLines =
    name: options:
    let
      inherit (accounts.${name}) keys principals;
      line = opts: key: lib.optionalString (opts != [ ]) "${lib.concatStringsSep "," opts} " + key;
      certified = [
        "cert-authority"
        "principals=${quote (lib.concatStringsSep "," principals)}"
      ];
    in
    map (line options) keys
    ++ lib.optional (principals != [ ]) (line (certified ++ options) policy.authority);

  loginBlocks =
    login: names:
    let
      first = rules.of (lib.head names);
      banners = map (lib.filterAttrs (field: _: field == "from" || field == "banner")) first;
    in
    # A key's options can only take away, so a shared login has to allow forwarding.
    rules.matchBlocks login (if shared names then banners ++ [ { forwarding = true; } ] else first);

  loginNames = lib.attrNames logins;
in
{
  # The logins are IT's, so they stay out of `users.knownUsers`.
  users.users = lib.mapAttrs (_: names: {
    openssh.authorizedKeys.keys = lib.concatMap (
      name: lib.concatMap (keyLines name) (if shared names then optionsByRegion name else [ [ ] ])
    ) names;
  }) logins;

  # sshd keeps the first value it reads, so this has to sort before IT's files, which
  # `services.openssh.extraConfig` doesn't. Any Match block beats any global setting, so the defaults
  # are in `Match All`, ahead of IT's blocks.
  environment.etc."ssh/sshd_config.d/000-access-policy.conf".text = ''
    ${lib.concatStrings (lib.mapAttrsToList loginBlocks logins)}
    # Keys are offered only to the spellings that the rules match: macOS ignores case, Match doesn't.
    # They go through cat because StrictModes refuses files in the Nix store.
    Match User ${lib.concatStringsSep "," loginNames}
      AuthorizedKeysCommand /bin/cat /etc/ssh/nix_authorized_keys.d/%u

    Match All
      AllowUsers ${toString loginNames}
      AuthenticationMethods publickey
      PubkeyAuthentication yes
      PasswordAuthentication no
      KbdInteractiveAuthentication no
      AuthorizedKeysFile none
      AuthorizedKeysCommand none
      AuthorizedKeysCommandUser _sshd
      TrustedUserCAKeys none
      X11Forwarding no
    ${lib.concatStringsSep "\n" (rules.settingLines rules.defaults)}
  '';
}
