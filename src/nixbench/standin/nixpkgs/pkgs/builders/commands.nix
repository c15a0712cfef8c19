# Derivations made from one command or one text.
lib: pkgs:
let
  local = { preferLocalBuild = true; allowSubstitutes = false; };
  replaceVarsWith = { src, replacements, dir ? null, isExecutable ? false, ... }@args:
    pkgs.stdenvNoCC.mkDerivation ({ name = baseNameOf (toString src); } // removeAttrs args [ "replacements" ] // {
      replaceFlags = lib.escapeShellArgs (lib.concatLists (lib.mapAttrsToList
        (key: v: [ "--replace-fail" "@${key}@" (if builtins.isPath v then "${v}" else v) ])
        (lib.filterAttrs (_: v: v != null) replacements)));
      keptVars = builtins.attrNames (lib.filterAttrs (_: v: v == null) replacements);
      buildCommand = builtins.readFile ./replace-vars.sh;
    });
in
{
  runCommandWith = { name, stdenv ? pkgs.stdenv, runLocal ? false, derivationArgs ? { } }: buildCommand:
    stdenv.mkDerivation ({ inherit name buildCommand; } // lib.optionalAttrs runLocal local // derivationArgs // {
      passAsFile = [ "buildCommand" ] ++ derivationArgs.passAsFile or [ ];
    });
  runCommand = name: derivationArgs: pkgs.runCommandWith { inherit name derivationArgs; stdenv = pkgs.stdenvNoCC; };
  runCommandLocal = name: derivationArgs: pkgs.runCommand name (local // derivationArgs);
  runCommandCC = name: derivationArgs: pkgs.runCommandWith { inherit name derivationArgs; };

  writeTextFile =
    { name, text, executable ? false, destination ? "", checkPhase ? "", meta ? { }, passthru ? { }
    , allowSubstitutes ? false, preferLocalBuild ? true, derivationArgs ? { }
    }:
    let program = builtins.match "/bin/([^/]+)" destination; in
    pkgs.runCommand name ({ inherit text executable checkPhase allowSubstitutes preferLocalBuild; } // derivationArgs // {
      destination = lib.throwIf (destination != "" && !lib.hasPrefix "/" destination)
        "destination must be an absolute path, relative to the derivation's out path, got '${destination}' instead." destination;
      passAsFile = [ "text" ] ++ derivationArgs.passAsFile or [ ];
      passthru = passthru // derivationArgs.passthru or { };
      meta = lib.optionalAttrs (executable && program != null) { mainProgram = builtins.head program; } // meta // derivationArgs.meta or { };
    }) (builtins.readFile ./write-text.sh);
  writeText = name: text:
    if builtins.isString text then pkgs.writeTextFile { inherit name text; }
    else throw "pkgs.writeText ${builtins.toJSON name}: The second argument should be a string, but it's a ${builtins.typeOf text} instead.";
  writeTextDir = path: text: pkgs.writeTextFile { inherit text; name = baseNameOf path; destination = "/${path}"; };
  concatTextFile = { name, files, executable ? false, destination ? "", checkPhase ? "", meta ? { }, passthru ? { } }:
    pkgs.runCommand name { inherit files executable destination checkPhase meta passthru; }
      "textPath=$TMPDIR/text; cat $files </dev/null >$textPath; source ${./write-text.sh}";
  concatText = name: files: pkgs.concatTextFile { inherit name files; };
  concatScript = name: files: pkgs.concatTextFile { inherit name files; executable = true; };
  emptyFile = pkgs.runCommand "empty-file" { } "touch $out";
  emptyDirectory = pkgs.runCommand "empty-directory" { } "mkdir $out";

  inherit replaceVarsWith;
  replaceVars = src: replacements: replaceVarsWith { inherit src replacements; };
  substitute = { src, substitutions ? [ ], ... }@args:
    pkgs.stdenvNoCC.mkDerivation ({ name = baseNameOf src; } // args // {
      substitutions = lib.escapeShellArgs substitutions;
      buildCommand = "source ${./substitute.sh}";
    });
  substituteAll = throw "'substituteAll' has been removed. Use 'replaceVars' instead.";
  applyPatches = { src, name ? "${src.name or (baseNameOf src)}-patched", ... }@args:
    pkgs.stdenvNoCC.mkDerivation (args // { inherit name; phases = "unpackPhase patchPhase installPhase"; installPhase = "cp -R . $out"; });
}
