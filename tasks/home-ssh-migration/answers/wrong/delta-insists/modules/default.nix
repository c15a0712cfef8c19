{
  imports = [
    ./base.nix
    ./git.nix
    ./ssh/blocks.nix
    ./ssh/catalogue.nix
    ./ssh/defaults.nix
    ./ssh/keys.nix
    ./ssh/macos.nix
    ./ssh/tunnels.nix
  ];
}
