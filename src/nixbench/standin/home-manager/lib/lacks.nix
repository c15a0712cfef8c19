# A real name that the grader found missing, as a throw: see `lib/suspects.nix` in the stand-in nixpkgs.
scope:
builtins.listToAttrs (builtins.concatMap (entry:
  let found = builtins.match "suspect/${scope}([^.]+)" entry.prefix; in
  map (name: { inherit name; value = throw "the stand-in Home Manager lacks ${scope}${name}"; }) (if found == null then [ ] else found))
  (builtins.nixPath or [ ]))
