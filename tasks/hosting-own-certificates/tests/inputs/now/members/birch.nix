# One domain has other name servers, and each of its sites turns a stranger away in its own way. The other has a wildcard.
{
  number = 2;
  contacts = [ "office@birch.example" ];
  domains."birch.example".dns = false;
  domains."birchwood.example" = { };
  sites.main = {
    names = [ "birch.example" ];
    canonical = "www.birch.example";
    redirects = [
      {
        from = "/*";
        to = "https://elsewhere.example/*";
      }
    ];
  };
  sites.board = {
    names = [ "board.birch.example" ];
    private = true;
  };
  sites.staff = {
    names = [ "staff.birch.example" ];
    allow = [ "198.51.100.0/24" ];
  };
  sites.plots.names = [ "*.birchwood.example" ];
}
