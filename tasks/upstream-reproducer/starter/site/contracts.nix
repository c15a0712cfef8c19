strata:
let
  fixedPrice = builtins.fromJSON (builtins.readFile ./fixed-price.json);
in
{
  tenants = builtins.mapAttrs (_: strata.lock) fixedPrice;
  upstreams.vaultkeep = strata.lock { token = "vk_9f27c1d84be6"; };
}
