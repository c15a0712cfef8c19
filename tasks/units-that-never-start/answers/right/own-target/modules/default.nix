{
  imports = [
    ./base.nix
    ./hardware.nix
    ./hooks.nix
    ./network.nix
    ./power.nix
    ./woken.nix
  ];
}
