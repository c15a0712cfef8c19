# An account's lines in authorized_keys. Given rules, they enforce them: sshd takes the first line that allows the address.
{ lib, authority, account, rules }:
let
  binary = width: number: lib.fixedWidthString width "0" (lib.concatMapStrings toString (lib.toBaseDigits 2 number));

  # A network as its family and its leading bits, so that one holds another if it is its prefix.
  bits =
    network:
    let
      parts = lib.splitString "/" network;
      address = lib.head parts;
      all =
        if lib.hasInfix ":" address then
          "6" + lib.concatMapStrings (part: binary 16 (lib.fromHexString part)) (
            lib.splitString ":" (lib.network.ipv6.fromString address).address
          )
        else
          "4" + lib.concatMapStrings (part: binary 8 (lib.toInt part)) (lib.splitString "." address);
    in
    if lib.length parts == 1 then all else lib.substring 0 (1 + lib.toInt (lib.last parts)) all;

  networks = lib.sortOn (network: -lib.stringLength (bits network)) (
    lib.unique (map (lib.removePrefix "!") (lib.concatMap (rule: rule.from or [ ]) rules))
  );

  applies =
    network: rule:
    let
      hits = lib.filter (entry: lib.hasPrefix (bits (lib.removePrefix "!" entry)) (bits network)) rule.from;
    in
    !rule ? from || (network != null && hits != [ ] && !lib.any (lib.hasPrefix "!") hits);

  optionsIn =
    network:
    let
      chosen = lib.foldr (rule: later: later // rule) { } (lib.filter (applies network) rules);
    in
    [ "restrict" "user-rc" ]
    ++ lib.optional (network != null) ''from="${network}"''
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
