let
  strata = import ./vendor/strata;
in
strata.merge (
  map (layer: import layer strata) [
    ./site/defaults.nix
    ./site/contracts.nix
    ./site/production.nix
  ]
)
