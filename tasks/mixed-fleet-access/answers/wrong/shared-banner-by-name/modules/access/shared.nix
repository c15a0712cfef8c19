# A login that several accounts share. Their settings are options of their keys, and the client's address picks the file.
{
  lib,
  policy,
  covers,
  login,
  accounts,
}:
let
  # Each set of rules that an address can meet, with the networks that it must then be in. An address belongs to the
  # first case that it fits, so no case has to say where it isn't.
  cases = lib.foldr (
    rule: later:
    map (case: {
      networks = lib.optional (rule ? from) rule.from ++ case.networks;
      rules = [ rule ] ++ case.rules;
    }) later
    ++ lib.optionals (rule ? from) later
  ) [ { networks = [ ]; rules = [ ]; } ] (lib.filter (rule: lib.any (covers rule) (lib.attrNames accounts)) policy.rules);

  lines =
    rules: name: account:
    let
      chosen = lib.mergeAttrsList (lib.reverseList (lib.filter (rule: covers rule name) rules));
      options =
        lib.optional (!chosen.forwarding or false) "no-port-forwarding"
        ++ lib.optional (!chosen.agent or true) "no-agent-forwarding"
        ++ lib.optional (!chosen.tty or true) "no-pty"
        # Only a quote is escaped there. A backslash stands for itself.
        ++ lib.optional (chosen.command or null != null) ''command="${lib.escape [ "\"" ] chosen.command}"'';
      line = more: key: "${lib.concatStringsSep "," (more ++ options)} ${key}";
    in
    map (line [ ]) account.keys
    ++ map (principal: line [ ''cert-authority,principals="${principal}"'' ] policy.authority) account.principals;

  file = index: "ssh/shared_keys.d/${login}/${toString index}";
  block = index: case: ''
    Match User ${login} ${toString (map (from: "Address ${lib.concatStringsSep "," from}") case.networks)}
      AuthorizedKeysCommand /bin/cat /etc/${file index}
  '';
in
{
  environment.etc =
    lib.listToAttrs (
      lib.imap0 (
        index: case:
        lib.nameValuePair (file index) {
          text = lib.concatLines (lib.concatLists (lib.mapAttrsToList (lines case.rules) accounts));
        }
      ) cases
    )
    // {
      # A key's options can only take away, and ForceCommand would replace its command.
      "ssh/sshd_config.d/005-shared-${login}.conf".text = ''
        ${lib.concatStrings (lib.imap0 block cases)}
        Match User ${login}
          AllowTcpForwarding yes
          AllowAgentForwarding yes
          PermitTTY yes
          ForceCommand none
      '';
    };
}
