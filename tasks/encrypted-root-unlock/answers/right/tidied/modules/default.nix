{
  imports = [
    ./base.nix
    ./storage.nix
    ./hardware.nix
    ./network.nix
    ./remote-unlock.nix
    ./reset-root.nix
  ];
}
