{
  imports = [ ../../members/birch.nix ];
}
