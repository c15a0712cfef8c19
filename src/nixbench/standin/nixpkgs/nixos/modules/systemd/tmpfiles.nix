{ config, lib, ... }:
with import ../../lib/declare.nix lib;
let
  inherit (lib) types;
  cfg = config.systemd.tmpfiles;
  entry = { name, ... }: {
    options = each [ "mode" "user" "group" "age" ] (option types.str "-") // { type = option types.str name; argument = option types.str ""; };
  };
  rule = path: e:
    lib.concatMapStrings (field: "'${field}' ") [ e.type path e.mode e.user e.group e.age ]
    + lib.strings.escapeC [ "\t" "\n" "\r" " " "\\" ] e.argument + "\n";
  rules = lib.concatMapAttrsStringSep "" (path: lib.concatMapAttrsStringSep "" (_: rule path));
in
{
  options.systemd.tmpfiles.settings = set (types.attrsOf (types.attrsOf (types.submodule entry)));
  config.environment.etc = lib.mapAttrs' (name: paths: lib.nameValuePair "tmpfiles.d/${name}.conf" { text = rules paths; }) cfg.settings
    // { "tmpfiles.d/00-nixos.conf".text = lib.concatLines cfg.rules; };
}
