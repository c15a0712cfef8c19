{ writeShellScriptBin }:
# Development build: reports what it was started with.
writeShellScriptBin "courier" ''
  printf 'argument: <%s>\n' "$@"
  printf 'relay: <%s>\n' "$COURIER_RELAY"
''
