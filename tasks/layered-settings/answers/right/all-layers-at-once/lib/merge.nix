{ lib }:
let
  kind = value: if lib.isDerivation value then "package" else builtins.typeOf value;
  # Only the last unbroken run of values of one kind has any say.
  lastRun = lib.foldl' (run: value: if run != [ ] && kind (lib.head run) == kind value then run ++ [ value ] else [ value ]) [ ];
  settle =
    values:
    let
      run = lastRun values;
    in
    {
      set = merge run;
      list = if lib.length run == 1 then lib.head run else lib.unique (lib.concatLists run);
    }
    .${kind (lib.head run)} or (lib.last run);
  merge = sets: lib.filterAttrs (_: value: value != null) (builtins.zipAttrsWith (_: settle) sets);
in
merge
