{
  harbour = import ./sites/harbour.nix;
  island = import ./sites/island.nix;
  lighthouse = import ./sites/lighthouse.nix;
}
