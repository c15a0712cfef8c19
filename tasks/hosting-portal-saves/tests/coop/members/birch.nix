{
  number = 2;
  contacts = [ "birch@example.org" ];
  domains."birch.example".sharedWith = [ "@everyone" ];
  sites.main.names = [ "birch.example" ];
}
