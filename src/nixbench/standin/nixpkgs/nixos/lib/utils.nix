# The `utils` module argument.
lib:
import ../../lib/lacks.nix "utils." [ "fsNeededForBoot" "genJqSecretsReplacementSnippet" "recursiveGetAttrWithJqPrefix" "removePackagesByName" "systemdUtils" ]
// rec {
  escapeSystemdExecArg = arg:
    let
      text =
        if builtins.isPath arg then "${arg}"
        else if builtins.isString arg || builtins.isInt arg || builtins.isFloat arg || lib.isDerivation arg then toString arg
        else throw "escapeSystemdExecArg only allows strings, paths, numbers and derivations";
    in lib.replaceStrings [ "%" "$" ] [ "%%" "$$" ] (builtins.toJSON text);
  escapeSystemdExecArgs = lib.concatMapStringsSep " " escapeSystemdExecArg;

  escapeSystemdPath = path:
    let
      inner = lib.removeSuffix "/" (lib.removePrefix "/" (lib.strings.normalizePath path));
      escape = i: c:
        if c == "/" then "-"
        else if builtins.match "[A-Za-z0-9:_.]" c != null && !(i == 0 && c == ".") then c
        else lib.strings.escapeC [ c ] c;
    in if inner == "" && path != "" then "-" else lib.concatStrings (lib.imap0 escape (lib.stringToCharacters inner));

  toShellPath = shell: if shell ? shellPath then "/run/current-system/sw${shell.shellPath}" else shell;
}
