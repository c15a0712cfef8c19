# The venues that have more from us than an API key.
#
#   domains   names of their own that lead to our shop
#   embedOn   sites that may show the shop in a frame
#   links     short links that are printed somewhere, and so must work for ever
#   office    addresses of box offices, which are not rate-limited
{
  corn-exchange = {
    title = "The Corn Exchange";
    domains = [ "tickets.corn-exchange.example.com" ];
    embedOn = [ "https://www.corn-exchange.example.com" ];
    office = [ "192.0.2.16/29" ];
    links = {
      "/panto" = "/#/events/corn-panto";
      "/friends" = "https://www.corn-exchange.example.com/membership";
    };
  };

  harbour-hall = {
    title = "Harbour Hall";
    domains = [
      "book.harbour-hall.example.net"
      # From before they were renamed.
      "book.pier-pavilion.example.net"
    ];
    embedOn = [
      "https://harbour-hall.example.net"
      "https://*.harbour-hall.example.net"
    ];
    office = [
      "192.0.2.40"
      "192.0.2.41"
    ];
  };

  old-tramshed = {
    title = "The Old Tramshed";
    embedOn = [ "https://tramshed.example.com" ];
  };

  riverside-festival = {
    title = "Riverside Festival";
    domains = [ "shop.riverside-festival.example.com" ];
    links = {
      "/weekend" = "/#/events/riverside-weekend";
      "/camping" = "/#/events/riverside-camping";
      "/terms" = "https://riverside-festival.example.com/terms";
    };
  };
}
