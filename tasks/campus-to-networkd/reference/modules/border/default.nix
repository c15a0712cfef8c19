{
  imports = [
    ../net/router.nix
    ./research.nix
    ./cable.nix
    ./steering.nix
    ./translation.nix
    ./failover.nix
    ./nullroute.nix
  ];

  systemd.network.config.routeTables = {
    research = 100;
    cable = 200;
  };
}
