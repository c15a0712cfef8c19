# Options that the real module set has and the stand-in doesn't, as { "parent.path" = [ names ]; }.
# In a path, `*` leads into an option's submodule. They are not declared, so a module may still declare one itself.
lib: lacking:
let
  key = lib.join ".";
  fillAt = choose: shown: path: config:
    if !lacking ? ${key path} then config
    else import ../lacks.nix "the option ${key (shown ++ path ++ [ "" ])}" (choose lacking.${key path})
      // builtins.mapAttrs (name: fillAt choose shown (path ++ [ name ])) config;
  suspects = import ../suspects.nix "option.";
in
{
  fill = fillAt lib.id [ ] [ ];
  # A submodule's value is often used whole, so only a name that was found missing may throw there.
  fillSuspects = prefix: if suspects == [ ] then lib.id else fillAt (lib.intersectLists suspects) prefix [ ];
  covers = path: builtins.any lib.id (lib.imap0 (i: name: builtins.elem name (lacking.${key (lib.take i path)} or [ ])) path);
  # The modules that tell an option's submodule of its own gaps.
  inside = path:
    let root = key (path ++ [ "*" ]); in
    lib.optional (lacking ? ${root}) {
      _standInLacks = lib.mapAttrs' (name: lib.nameValuePair (lib.removePrefix "." (lib.removePrefix root name)))
        (lib.filterAttrs (name: _: lib.hasPrefix root name) lacking);
    };
}
