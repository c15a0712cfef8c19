# A site is renamed, so the same names come in another order.
{
  imports = [ ../../now/members/birch.nix ];
  sites.plots.enable = false;
  sites.acres.names = [ "*.birchwood.example" ];
}
