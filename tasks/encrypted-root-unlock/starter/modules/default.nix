{
  imports = [
    ./base.nix
    ./disks.nix
    ./hardware.nix
    ./network.nix
    ./remote-unlock.nix
    ./reset-root.nix
  ];
}
