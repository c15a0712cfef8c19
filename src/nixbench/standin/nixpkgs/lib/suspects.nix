# Most real names are too many to define, even as throws. When one is missing, the grader evaluates again with
# `suspect/SCOPE.NAME` on the search path. That name then throws in that scope alone, which tells it from the
# same name missing in a set of the candidate's own.
let
  named = builtins.concatMap (entry: let found = builtins.match "suspect/(.*[.])([^.]+)" entry.prefix; in if found == null then [ ] else [ found ])
    (builtins.nixPath or [ ]);
in
scope: map (found: builtins.elemAt found 1) (builtins.filter (found: builtins.head found == scope) named)
