{
  database.host = "db.eu.example.org";
  http.middleware = [ "consent" ];
}
