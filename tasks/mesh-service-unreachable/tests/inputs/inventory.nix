{
  queue-north = {
    mesh = {
      address = "172.20.3.4";
      interface = "tun7";
    };
    spool.port = 7911;
    worker = { };
  };
  queue-south = {
    mesh = {
      address = "172.20.3.5";
      interface = "wg0";
    };
    spool = { };
  };
  packer = {
    mesh = {
      address = "172.20.3.9";
      interface = "wg3";
    };
    worker = { };
  };
}
