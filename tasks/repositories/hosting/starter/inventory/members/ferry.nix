{
  number = 20;
  title = "Friends of the Chain Ferry";
  contacts = [ "crew@example.org" ];
  keys = [ "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIOkIfQsg2A0+EryFMNiD162cHrPrxcthgkorRggWUDeX hut" ];

  sites.main = {
    names = [
      "ferry.millbrook.example"
      "ferry.history.millbrook.example"
    ];
    redirects = [
      {
        from = "/story";
        to = "/about/since-1871";
      }
    ];
  };
}
