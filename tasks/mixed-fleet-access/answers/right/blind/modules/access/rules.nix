# The policy's rules on one host, and how to write them for sshd.
{
  lib,
  pkgs,
  host,
  policy,
}:
let
  accounts = import ./accounts.nix { inherit lib host policy; };

  directives = {
    forwarding = on: "AllowTcpForwarding ${lib.boolToYesNo on}";
    agent = on: "AllowAgentForwarding ${lib.boolToYesNo on}";
    tty = on: "PermitTTY ${lib.boolToYesNo on}";
    command = line: "ForceCommand ${if line == null then "none" else line}";
    banner = text: "Banner ${if text == null then "none" else bannerFile text}";
  };

  bannerFile = text: "${pkgs.writeText "banner" text}";

  # Roles are resolved here, not by `Match Group`: the system has groups of its own (`users`,
  # `staff`, `admin`) whose members needn't have the role of that name.
  concerns =
    name: rule:
    (rule ? accounts -> lib.elem name rule.accounts)
    && (rule ? roles -> lib.any (role: lib.elem role accounts.${name}.roles) rule.roles);
in
rec {
  inherit bannerFile;

  # What holds where no rule says otherwise.
  defaults = {
    forwarding = false;
    agent = true;
    tty = true;
    command = null;
    banner = host.banner or policy.banner;
  };

  # An account's rules, in order. Only their `from` is left to be tested.
  of = name: lib.filter (concerns name) policy.rules;

  # The settings of a rule, as indented lines of sshd_config.
  settingLines =
    rule:
    lib.mapAttrsToList (name: line: "  ${line rule.${name}}") (lib.intersectAttrs rule directives);

  # Rules for one login, as Match blocks.
  matchBlocks =
    login:
    lib.concatMapStrings (
      rule:
      let
        address = lib.optionalString (rule ? from) " Address ${lib.concatStringsSep "," rule.from}";
        lines = settingLines rule;
      in
      lib.optionalString (lines != [ ]) (lib.concatLines ([ "Match User ${login}${address}" ] ++ lines))
    );
}
