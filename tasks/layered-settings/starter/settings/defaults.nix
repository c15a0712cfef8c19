{
  database = {
    host = "localhost";
    port = 5432;
    pool = {
      size = 4;
      idleSeconds = 60;
    };
  };
  http = {
    middleware = [
      "request-id"
      "log"
    ];
    debugPort = 9229;
  };
  mailCatcher = "localhost:1025";
}
