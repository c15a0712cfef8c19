{ self, ... }:
{
  nixpkgs.hostPlatform = "x86_64-linux";
  environment.systemPackages = [ self.packages.x86_64-linux.beacon ];
  services.beacon = {
    enable = true;
    collector = "collector.example.org:7400";
    watchdog.enable = true;
  };
}
