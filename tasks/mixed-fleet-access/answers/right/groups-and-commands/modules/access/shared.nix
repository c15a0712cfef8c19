# The blocks for a shared login: a folder of keys and principals for each way that the rules' networks can fall.
{ lib, pkgs, login, rules, accounts }:
let
  entries =
    kind: met:
    pkgs.writeText kind (
      lib.concatStrings (
        lib.mapAttrsToList (
          name: account:
          let
            own = lib.filter (
              rule:
              lib.elem name (rule.accounts or [ name ]) && !lib.mutuallyExclusive account.roles (rule.roles or [ "users" ])
            ) met;
            get = setting: default: lib.head (lib.catAttrs setting own ++ [ default ]);
            flag = setting: default: word: lib.optionalString (get setting default) ",${word}";
            command = get "command" null;
            options =
              "restrict${flag "forwarding" false "port-forwarding"}${flag "agent" true "agent-forwarding"}${flag "tty" true "pty"}"
              + lib.optionalString (command != null) ",command=\"${lib.replaceStrings [ "\"" ] [ "\\\"" ] command}\"";
          in
          lib.concatMapStrings (entry: "${options} ${entry}\n") account.${kind}
        ) accounts
      )
    );

  blocks =
    tests: met: rest:
    let
      rule = lib.head rest;
      folder = pkgs.linkFarm "shared" (lib.genAttrs [ "keys" "principals" ] (kind: entries kind met));
    in
    if rest == [ ] then
      ''
        Match User ${login}${tests}
          AuthorizedKeysCommand /bin/cat ${folder}/keys
          AuthorizedPrincipalsCommand /bin/cat ${folder}/principals
          AllowTcpForwarding yes
          AllowAgentForwarding yes
          PermitTTY yes
          ForceCommand none
      ''
    else if rule ? from then
      blocks "${tests} Address ${lib.concatStringsSep "," rule.from}" (met ++ [ rule ]) (lib.tail rest)
      + blocks tests met (lib.tail rest)
    else
      blocks tests (met ++ [ rule ]) (lib.tail rest);
in
blocks "" [ ] rules
