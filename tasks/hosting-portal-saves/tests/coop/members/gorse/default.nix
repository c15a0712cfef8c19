{
  number = 7;
  contacts = [ "gorse@example.org" ];
  domains."gorse.example".sharedWith = [ "birch" "nobody" ];
  sites.main.notFound = ./gone.html;
}
