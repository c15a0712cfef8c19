{
  queue-north = {
    mesh = {
      address = "172.20.3.4";
      interface = "tun-dc.7";
    };
    spool.port = 911;
    worker = { };
  };
  queue-south = {
    mesh = {
      address = "172.20.3.5";
      interface = "wg0";
    };
    spool = { };
  };
  queue = {
    mesh = {
      address = "172.20.3.45";
      interface = "wg0";
    };
    spool.port = 7911;
  };
  bastion = {
    mesh = {
      address = "10.9.0.1";
      interface = "wg0";
    };
  };
  packer = {
    mesh = {
      address = "172.20.3.9";
      interface = "wg3";
    };
    worker = { };
  };
}
