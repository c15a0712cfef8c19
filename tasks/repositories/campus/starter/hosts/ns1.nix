{
  imports = [
    ../modules/services/names.nix
    ../modules/services/time.nix
  ];
}
