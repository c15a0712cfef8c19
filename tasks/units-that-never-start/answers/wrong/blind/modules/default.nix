{
  imports = [
    ./base.nix
    ./hardware.nix
    ./hooks.nix
    ./links.nix
    ./network.nix
    ./power.nix
  ];
}
