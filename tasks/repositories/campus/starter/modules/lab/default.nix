{
  imports = [
    ../net/router.nix
    ./stand-in.nix
    ./names.nix
    ./labnet.nix
    ./pickup.nix
  ];
}
