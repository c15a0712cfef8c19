# Executable scripts.
lib: pkgs:
let
  script = more: name: text: pkgs.writeTextFile ({ inherit name text; executable = true; } // more);
  inBin = name: { destination = "/bin/${name}"; };
  parses.checkPhase = ''${pkgs.stdenv.shellDryRun} "$target"'';
  withShebang = text: "#!${pkgs.runtimeShell}\n${text}\n";
  python = place: name: { libraries ? [ ], ... }: text:
    script place name "#!${(pkgs.python3.withPackages (lib.toFunction libraries)).interpreter}\n${if builtins.isPath text then builtins.readFile text else text}";
in
{
  writeScript = script { };
  writeScriptBin = name: script (inBin name) name;
  writeShellScript = name: text: script parses name (withShebang text);
  writeShellScriptBin = name: text: script (parses // inBin name) name (withShebang text);

  writeShellApplication =
    { name, text, runtimeInputs ? [ ], runtimeEnv ? null, meta ? { }, passthru ? { }, checkPhase ? null
    , excludeShellChecks ? [ ], extraShellCheckFlags ? [ ], bashOptions ? [ "errexit" "nounset" "pipefail" ]
    , derivationArgs ? { }, inheritPath ? true
    }:
    script (inBin name // { inherit meta passthru derivationArgs; checkPhase = lib.defaultTo parses.checkPhase checkPhase; }) name
      (withShebang (lib.concatLines (
        map (option: "set -o ${option}") bashOptions
        ++ lib.mapAttrsToList (key: v: "${lib.toShellVar key v}\nexport ${key}") (lib.defaultTo { } runtimeEnv)
        ++ [ "" ]
        ++ [ ''export PATH="${lib.join ":" (map (input: lib.makeBinPath [ input ]) runtimeInputs ++ lib.optional inheritPath "$PATH")}"'' "" ]
      ) + text));

  writers = import ../../lib/lacks.nix "pkgs.writers." [ "writeDash" "writeDashBin" "writePerl" "writeRust" "writeHaskell" "makeScriptWriter" ] // {
    writeBash = pkgs.writeShellScript;
    writeBashBin = pkgs.writeShellScriptBin;
    writePython3 = python { };
    writePython3Bin = name: python (inBin name) name;
    writeJSON = (pkgs.formats.json { }).generate;
    writeTOML = (pkgs.formats.toml { }).generate;
    writeYAML = (pkgs.formats.yaml { }).generate;
  };
}
