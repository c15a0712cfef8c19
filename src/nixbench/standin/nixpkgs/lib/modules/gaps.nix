# Options that the real module set has and the stand-in doesn't, as { "parent.path" = [ names ]; }.
# They are not declared, so a module may still declare one itself.
lib: lacking:
let
  key = lib.join ".";
  fillAt = path: config:
    if !lacking ? ${key path} then config
    else import ../lacks.nix "the option ${key (path ++ [ "" ])}" lacking.${key path}
      // builtins.mapAttrs (name: fillAt (path ++ [ name ])) config;
in
{
  fill = fillAt [ ];
  covers = path: builtins.any lib.id (lib.imap0 (i: name: builtins.elem name (lacking.${key (lib.take i path)} or [ ])) path);
}
