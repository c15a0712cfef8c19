{
  destinations = {
    warehouse = {
      hostname = "warehouse.internal";
      user = "analyst";
      proxyJump = "bastion";
      localForwards = [
        {
          bind.port = 15432;
          host.address = "10.30.0.5";
          host.port = 5432;
        }
      ];
      options.ExitOnForwardFailure = "yes";
    };

    notebooks = {
      host = "nb-?.internal";
      before = [ "internal" ];
      forwardX11 = true;
      options.Compression = "yes";
    };
  };

  git.config.url."forge:".insteadOf = [ "https://data.example.org/git/" ];
}
