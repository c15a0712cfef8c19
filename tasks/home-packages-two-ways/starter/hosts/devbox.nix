{ pkgs, ... }:
{
  nixpkgs.hostPlatform = "x86_64-linux";
  system.stateVersion = "25.05";

  systemd.services.unpack-deliveries = {
    startAt = "hourly";
    path = [ pkgs.unrar ];
    serviceConfig = {
      DynamicUser = true;
      StateDirectory = "deliveries";
      WorkingDirectory = "/var/lib/deliveries";
    };
    script = "find . -name '*.rar' -exec unrar x -o- {} ';'";
  };
}
