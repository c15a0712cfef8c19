{
  imports = [ ../../members/alder.nix ];
}
