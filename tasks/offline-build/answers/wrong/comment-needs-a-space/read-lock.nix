# The libraries in a shelf.lock, in order.
{ lib }:
file:
let
  fieldsOf =
    line:
    lib.filter (field: builtins.isString field && field != "") (
      builtins.split "[ \t]+" (if lib.hasPrefix "#" (lib.trim line) then "" else line)
    );

  step =
    state: line:
    let
      fields = fieldsOf line;
      field = lib.elemAt fields;
    in
    if fields == [ ] then
      state
    else if field 0 == "registry" then
      state // { registry = field 1; }
    else if lib.length fields >= 4 && state ? registry then
      state
      // {
        libraries = state.libraries ++ [
          rec {
            name = field 0;
            version = field 1;
            sha256 = field 2;
            group = field 3;
            url = "${state.registry}/${name}/${version}/lib.sh";
          }
        ];
      }
    else
      throw "shelf.lock: malformed line, or no registry above it: ${line}";
in
(lib.foldl' step { libraries = [ ]; } (lib.splitString "\n" (builtins.readFile file))).libraries
