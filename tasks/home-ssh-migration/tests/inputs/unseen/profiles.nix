{
  linux = {
    account = "ops";
    name = "Ops";
    email = "ops@example.org";
    stateVersion = "25.05";
    system = "x86_64-linux";
    teams = [ "one" "bare" "two" ];
    hardwareKey = "~/.ssh/id_sk";
    tunnels = [
      { via = "db"; port = 8001; to = "10.0.0.8"; toPort = 80; }
      { via = "db"; port = 8002; to = "10.0.0.9"; toPort = 80; }
      { via = "gate"; port = 8003; to = "fd00::1"; toPort = 443; }
    ];
    delta = true;
  };
  mac = {
    account = "ops";
    name = "Ops";
    email = "ops@example.org";
    stateVersion = "24.05";
    system = "aarch64-darwin";
    teams = [ "two" "one" ];
  };
  empty = {
    account = "ops";
    name = "Ops";
    email = "ops@example.org";
    stateVersion = "25.05";
    system = "x86_64-linux";
    teams = [ ];
  };
}
