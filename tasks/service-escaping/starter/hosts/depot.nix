{
  system.stateVersion = "25.05";

  services.courier = {
    enable = true;
    subject = "Today's parcels: 100% sorted";
    extraArgs = [
      "--stamp"
      "%Y-%m-%d"
    ];
    environment.COURIER_RELAY = "https://relay.example.org/in%2Fbulk?tag=%bulk";
    banner = ''Returns cost $5, "no exceptions"'';
  };
}
