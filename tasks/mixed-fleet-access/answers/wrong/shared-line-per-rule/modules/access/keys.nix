# An account's lines in authorized_keys. Given rules, they enforce them: sshd takes the first line that allows the address.
{ lib, authority, account, rules }:
let
  networks = lib.catAttrs "from" rules;
  applies = network: rule: !rule ? from || rule.from == network;

  optionsIn =
    network:
    let
      chosen = lib.foldr (rule: later: later // rule) { } (lib.filter (applies network) rules);
    in
    [ "restrict" "user-rc" ]
    ++ lib.optional (network != null) ''from="${lib.concatStringsSep "," network}"''
    ++ lib.optional (chosen.forwarding or false) "port-forwarding"
    ++ lib.optional (chosen.agent or true) "agent-forwarding"
    ++ lib.optional (chosen.tty or true) "pty"
    ++ lib.optional (chosen.command or null != null) ''command="${lib.escape [ "\"" ] chosen.command}"'';

  line = options: key: "${lib.concatStringsSep "," options} ${key}";
in
lib.concatMap (
  options:
  map (line options) account.keys
  ++ map (name: line (options ++ [ "cert-authority" ''principals="${name}"'' ]) authority) account.principals
) (if rules == null then [ [ ] ] else map optionsIn (networks ++ [ null ]))
