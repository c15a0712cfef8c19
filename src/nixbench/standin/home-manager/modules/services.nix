# User services. Each kind is accepted on every platform and has an effect on its own alone.
{ config, lib, pkgs, ... }:
with import ../lib/declare.nix lib;
let
  inherit (lib) types;
  inherit (pkgs.stdenv.hostPlatform) isLinux isDarwin;
  kinds = [ "service" "timer" "socket" "path" "target" ];
  word = types.oneOf [ types.bool types.int types.str types.path ];
  unit = types.attrsOf (types.attrsOf (types.nullOr (types.either word (types.listOf word))));

  filesOf = kind: name: sections:
    let
      file = "${name}.${kind}";
      text = lib.generators.toINI {
        listsAsDuplicateKeys = true;
        mkKeyValue = key: v: "${key}=${if builtins.isBool v then lib.boolToString v else toString v}";
      } (builtins.mapAttrs (_: lib.filterAttrs (_: v: v != null)) sections);
      source = "${pkgs.writeTextFile { name = file; destination = "/${file}"; inherit text; }}/${file}";
      linked = suffix: key: map (other: "${other}.${suffix}/${file}") (lib.toList (sections.Install.${key} or [ ]));
    in lib.genAttrs' ([ file ] ++ linked "wants" "WantedBy" ++ linked "requires" "RequiredBy")
      (path: lib.nameValuePair "systemd/user/${path}" { inherit source; });

  agent = { name, ... }: {
    options = { enable = flag false; config = option (types.submodule { freeformType = types.attrsOf types.json; }) { }; };
    config.config.Label = lib.mkDefault "org.nix-community.home.${name}";
  };
in
{
  options = {
    systemd.user = each (map (kind: "${kind}s") kinds) (set unit) // { enable = flag isLinux; };
    launchd = { enable = flag isDarwin; agents = set (types.submodule agent); };
  };
  config.xdg.configFile = lib.mkIf (isLinux && config.systemd.user.enable)
    (lib.mkMerge (map (kind: lib.concatMapAttrs (filesOf kind) config.systemd.user."${kind}s") kinds));
}
