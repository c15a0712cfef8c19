{
  database.host = "db.staging.example.org";
  http.middleware = [ "basic-auth" ];
}
