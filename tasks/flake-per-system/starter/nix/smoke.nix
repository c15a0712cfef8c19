{ runCommand, tally }:
runCommand "tally-smoke" { nativeBuildInputs = [ tally ]; } ''
  test "$(printf 'tea,3\nmilk,4\n' | tally 2)" = 7
  touch $out
''
