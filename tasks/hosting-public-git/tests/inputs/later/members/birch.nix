{
  imports = [ ../../members/birch.nix ];
  status = "suspended";
  repositories.songs.public = true;
}
