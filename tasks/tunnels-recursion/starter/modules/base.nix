{ site, ... }:
{
  imports = [
    ../sites/${site}.nix
    ./tunnels.nix
  ];

  networking.domain = "${site}.example.org";
  system.stateVersion = "25.05";
}
