{
  gate = {
    site = "harbour";
    profiles = [ "base" ];
  };
  ledger = {
    site = "harbour";
    profiles = [
      "base"
      "web"
      "backup"
    ];
  };
}
