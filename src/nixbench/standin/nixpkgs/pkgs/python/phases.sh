# The phases of a Python package. Nothing is compiled: pure Python is installed by copying.

_pythonBuild() {
  runHook preBuild
  python3 "$pythonTools/project.py" check-build
  runHook postBuild
}

_pythonInstall() {
  runHook preInstall
  python3 "$pythonTools/project.py" install
  export PYTHONPATH=$out/$sitePackages:${PYTHONPATH:-}
  runHook postInstall
}

wrapPythonPrograms() {
  local program pkg line extra=() modules= programs=
  for pkg in "$out" "${pkgsHostTarget[@]}" ${pythonPath[*]:-}; do
    addToSearchPath modules "$pkg/$sitePackages"
    addToSearchPath programs "$pkg/bin"
  done
  if _isArray makeWrapperArgs; then extra=("${makeWrapperArgs[@]}"); else eval "extra=(${makeWrapperArgs:-})"; fi
  for program in "$out"/bin/*; do
    if [[ ! -f $program || ! -x $program ]]; then continue; fi
    IFS= read -r line <"$program" || true
    if [[ $line == '#!'*python* ]]; then
      wrapProgram "$program" --prefix PATH : "$programs" --prefix PYTHONPATH : "$modules" "${extra[@]}"
    fi
  done
}

_pythonImportsCheck() {
  local module
  for module in ${pythonImportsCheck[*]:-}; do
    (cd "$out" && PYTHONPATH=$out/$sitePackages:${PYTHONPATH:-} python3 -c "import $module")
  done
}

if [ "$format" != other ]; then
  : "${buildPhase:=_pythonBuild}" "${installPhase:=_pythonInstall}"
fi
if [ -z "${dontWrapPythonPrograms:-}" ]; then postFixup="wrapPythonPrograms"$'\n'"${postFixup:-}"; fi
if [ -z "${dontUsePythonImportsCheck:-}" ]; then appendToVar preDistPhases _pythonImportsCheck; fi
