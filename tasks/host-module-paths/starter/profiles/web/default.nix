{
  imports = [
    ../base.nix
    ./tls.nix
  ];
  fleet.ports = [ 80 ];
}
