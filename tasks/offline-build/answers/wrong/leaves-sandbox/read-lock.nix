# The production libraries of a lock file.
{ lib }:
file:
let
  fieldsOf =
    line:
    builtins.filter (field: builtins.isString field && field != "") (
      builtins.split "[ \t]|#.*" line
    );

  step =
    state: fields:
    let
      field = builtins.elemAt fields;
      library = {
        url = "${state.registry}/${field 0}/${field 1}/lib.sh";
        file = "${field 0}-${field 1}.sh";
        sha256 = field 2;
      };
    in
    if fields == [ ] then
      state
    else if field 0 == "registry" then
      state // { registry = field 1; }
    else
      state // { libraries = state.libraries ++ lib.optional (field 3 == "main") library; };

  lines = lib.splitString "\n" (builtins.readFile file);
in
(lib.foldl' step { libraries = [ ]; } (map fieldsOf lines)).libraries
