{
  spool-a = {
    mesh = {
      address = "10.40.0.11";
      interface = "wg0";
    };
    spool = { };
  };
  spool-b = {
    mesh = {
      address = "10.40.0.12";
      interface = "wg-dc2";
    };
    spool = { };
  };
  worker-1 = {
    mesh = {
      address = "10.40.0.21";
      interface = "wg0";
    };
    worker = { };
  };
}
