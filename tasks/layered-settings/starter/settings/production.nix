{
  database.pool.size = 32;
  http = {
    middleware = [
      "log"
      "compress"
    ];
    debugPort = null;
  };
  mailCatcher = null;
}
