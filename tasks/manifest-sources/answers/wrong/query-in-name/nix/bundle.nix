{
  lib,
  runCommand,
  entries,
  sources,
}:
let
  place =
    name: entry:
    let
      source = sources.${name};
      fileName = baseNameOf entry.url;
      target = if entry.kind == "file" then "${name}/${fileName}" else name;
    in
    ''
      mkdir -p "$(dirname "$out"/${lib.escapeShellArg target})"
      cp -R ${source} "$out"/${lib.escapeShellArg target}
    '';
in
runCommand "site-assets" { passthru = { inherit sources; }; } (
  lib.concatStrings (lib.mapAttrsToList place entries)
)
