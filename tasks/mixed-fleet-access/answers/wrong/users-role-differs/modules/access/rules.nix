# The policy's rules, as sshd's Match blocks.
{
  lib,
  pkgs,
  rules,
}:
let
  conditions = {
    accounts = "User";
    roles = "Group";
    from = "Address";
  };

  settings = {
    forwarding = on: "AllowTcpForwarding ${lib.boolToYesNo on}";
    agent = on: "AllowAgentForwarding ${lib.boolToYesNo on}";
    tty = on: "PermitTTY ${lib.boolToYesNo on}";
    command = line: "ForceCommand ${if line == null then "none" else line}";
    banner = text: "Banner ${if text == null then "none" else pkgs.writeText "banner" text}";
  };

  block =
    rule:
    let
      tests = lib.mapAttrsToList (name: word: "${word} ${lib.concatStringsSep "," rule.${name}}") (
        lib.intersectAttrs rule conditions
      );
    in
    [ "Match ${if tests == [ ] then "All" else toString tests}" ]
    ++ lib.mapAttrsToList (name: line: "  ${line rule.${name}}") (lib.intersectAttrs rule settings);
in
lib.concatLines (lib.concatMap block rules)
