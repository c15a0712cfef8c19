{
  number = 25;
  title = "Community Orchard";
  plan = "solidarity";
  contacts = [
    "apples@example.org"
    "plots@example.org"
  ];

  sites.main = {
    names = [ "orchard.millbrook.example" ];
    publishers = [ "allotments" ];
    redirects = [
      {
        from = "/swap";
        to = "https://allotments.millbrook.example/seeds";
        status = 308;
      }
    ];
  };
}
