{
  imports = [ ../../members/birch.nix ];
  repositories.songs.public = true;
}
