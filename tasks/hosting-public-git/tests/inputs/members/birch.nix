{
  number = 2;
  contacts = [ "office@birch.example" ];
  shell = true;
  repositories.songs.description = "Rounds and catches";
}
