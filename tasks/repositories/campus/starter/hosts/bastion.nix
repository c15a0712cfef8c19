{
  imports = [ ../modules/services/bastion.nix ];
}
