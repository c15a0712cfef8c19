{
  oncall = {
    system = "x86_64-linux";
    account = "oncall";
    name = "On-call engineer";
    email = "oncall@example.org";
    stateVersion = "24.11";
    teams = [
      "company"
      "platform"
    ];
    hardwareKey = "~/.ssh/id_ed25519_sk";
    delta = true;
  };

  analyst = {
    system = "aarch64-darwin";
    account = "analyst";
    name = "Data analyst";
    email = "analyst@example.org";
    stateVersion = "25.11";
    teams = [
      "company"
      "data"
    ];
    tunnels = [
      {
        via = "warehouse";
        port = 18080;
        to = "10.30.0.8";
        toPort = 8080;
      }
    ];
  };
}
