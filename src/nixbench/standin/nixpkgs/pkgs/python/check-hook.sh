_runPythonTests() {
  runHook preCheck
  local flags=() paths=() wanted=() unwanted=() each keywords=
  concatTo flags enabledTestPaths
  concatTo paths disabledTestPaths
  concatTo wanted enabledTests
  concatTo unwanted disabledTests
  for each in "${paths[@]}"; do
    if [[ $each == *::* ]]; then flags+=("--deselect=$each"); else flags+=("--ignore-glob=$each"); fi
  done
  for each in "${wanted[@]}"; do keywords+="${keywords:+ or }($each)"; done
  keywords=${keywords:+($keywords)}
  for each in "${unwanted[@]}"; do keywords+="${keywords:+ and }not ($each)"; done
  flags+=(-k "$keywords")
  eval "flags+=(${pytestFlagsArray[*]-})"
  concatTo flags pytestFlags
  python3 "$pythonTools/run_tests.py" "${flags[@]}"
  runHook postCheck
}
if [ -z "${installCheckPhase:-}" ]; then installCheckPhase=_runPythonTests; fi
