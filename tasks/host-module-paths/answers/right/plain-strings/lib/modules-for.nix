{ lib, root }:
name: entry:
let
  at = parts: /. + lib.concatStringsSep "/" ([ (toString root) ] ++ parts);
  either = p: lib.findFirst builtins.pathExists (throw "no profile ${p}") [
    (at [ "profiles" p ])
    (at [ "profiles" (p + ".nix") ])
  ];
in
[
  { imports = map either entry.profiles; }
  (if entry ? site then at [ "sites" (entry.site + ".nix") ] else { })
  (if builtins.pathExists (at [ "hosts" name ]) then at [ "hosts" name ] else { })
]
