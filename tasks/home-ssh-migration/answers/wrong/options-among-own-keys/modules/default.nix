{
  imports = [
    ./base.nix
    ./git.nix
    ./ssh/catalogue.nix
    ./ssh/defaults.nix
    ./ssh/destinations.nix
    ./ssh/keys.nix
    ./ssh/macos.nix
    ./ssh/tunnels.nix
  ];
}
