# Makes a command of one of our scripts. `settings` become variables of its environment.
{
  lib,
  python3,
  coreutils,
  writeShellScriptBin,
}:
let
  preamble = path: settings: ''
    export PATH=${lib.makeBinPath (path ++ [ coreutils ])}
    ${lib.concatLines (lib.mapAttrsToList (name: value: "export ${name}=${lib.escapeShellArg "${value}"}") settings)}
  '';
in
{
  shell =
    name: source:
    {
      path ? [ ],
      settings ? { },
    }:
    writeShellScriptBin name ''
      set -euo pipefail
      ${preamble path settings}
      ${builtins.readFile source}
    '';

  python =
    name: source:
    {
      path ? [ ],
      settings ? { },
    }:
    writeShellScriptBin name ''
      ${preamble path settings}
      exec ${python3}/bin/python3 -IuS ${source} "$@"
    '';
}
