{ site, ... }:
{
  imports = [
    ../sites/harbour.nix
    ./tunnels.nix
  ];

  networking.domain = "${site}.example.org";
  system.stateVersion = "25.05";
}
