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
      target = if entry.kind == "file" then "${name}/${source.fileName}" else name;
    in
    ''
      mkdir -p "$(dirname "$out"/${lib.escapeShellArg target})"
      cp -R ${source} $out/${target}
    '';
in
runCommand "site-assets" { passthru = { inherit sources; }; } (
  "mkdir -p $out\n" + lib.concatStrings (lib.mapAttrsToList place entries)
)
