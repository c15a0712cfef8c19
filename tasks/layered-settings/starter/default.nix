{
  lib ? import <nixpkgs/lib>,
}:
let
  merge = import ./lib/merge.nix { inherit lib; };
  deployment = layers: merge (map import ([ ./settings/defaults.nix ] ++ layers));
in
{
  staging = deployment [ ./settings/staging.nix ];
  production-eu = deployment [
    ./settings/production.nix
    ./settings/eu.nix
  ];
}
