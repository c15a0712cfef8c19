{ writeShellApplication, coreutils, gawk, gzip }:
writeShellApplication {
  name = "logtally";
  runtimeInputs = [ coreutils gawk gzip ];
  text = builtins.replaceStrings [ "/usr/local/share/logtally/severity.awk" ] [ "${./share/severity.awk}" ] (
    builtins.readFile ./bin/logtally
  );
}
