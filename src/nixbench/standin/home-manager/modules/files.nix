{ config, lib, pkgs, ... }:
with import ../lib/declare.nix lib;
let
  home = config.home.homeDirectory;
  files = builtins.filter (file: file.enable) (builtins.attrValues config.home.file);
  contested = builtins.attrNames (lib.filterAttrs (_: same: builtins.length same > 1) (builtins.groupBy (file: file.target) files));
  storeName = path: "hm_${lib.strings.sanitizeDerivationName (baseNameOf path)}";
  stored = source: if builtins.hasContext (toString source) then source else builtins.path { path = source; name = storeName (toString source); };
  place = file: lib.escapeShellArgs [ "place" (stored file.source) file.target (builtins.toJSON file.executable) (builtins.toJSON file.recursive) ];
in
{
  options = {
    home.file = set (import ./file-type.nix { inherit lib pkgs home; base = home; });
    home-files = required lib.types.package;
  };
  config = {
    assertions = [ { assertion = contested == [ ]; message = "Conflicting managed target files: ${lib.join ", " contested}"; } ];
    lib.file.mkOutOfStoreSymlink = path:
      pkgs.runCommandLocal (storeName (toString path)) { } "ln -s ${lib.escapeShellArg (toString path)} $out";
    home-files = pkgs.runCommandLocal "home-manager-files" { }
      (builtins.readFile ./place.sh + lib.concatLines (map place (lib.sortOn (file: builtins.stringLength file.target) files)));
  };
}
