# Names that the real nixpkgs has and this one doesn't. They throw, so that they don't look like typos.
prefix: names:
builtins.listToAttrs (map (name: { inherit name; value = throw "the stand-in nixpkgs lacks ${prefix}${name}"; })
  (names ++ import ./suspects.nix prefix))
