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

  networking.iproute2 = {
    enable = true;
    rttablesExtraConfig = ''
      100 research
      200 cable
    '';
  };
}
