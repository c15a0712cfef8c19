{
  imports = [
    ../modules/ops/bastion.nix
    ../modules/ops/status.nix
    ../modules/pki/authority.nix
  ];
}
