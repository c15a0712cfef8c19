{
  number = 14;
  title = "Millbrook Food Bank";
  plan = "solidarity";
  extras = [ "watched" ];
  contacts = [ "volunteers@example.org" ];

  sites.main = {
    names = [ "food.millbrook.example" ];
    publishers = [ "@food" ];
    monitor.minutes = 5;
  };
  sites.rota.private = true;
}
