{ runCommand, tally }:
runCommand "tally-smoke" { nativeBuildInputs = [ tally ]; } ''
  touch $out
''
