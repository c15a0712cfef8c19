_runPythonTests() {
  runHook preCheck
  python3 "$pythonTools/run_tests.py"
  runHook postCheck
}
if [ -z "${installCheckPhase:-}" ]; then installCheckPhase=_runPythonTests; fi
