{ lib, profile, ... }:
{
  workstation.ssh.destinations = lib.mkMerge (
    map (tunnel: {
      ${tunnel.via}.localForwards = [
        {
          bind.port = tunnel.port;
          host.address = tunnel.to;
          host.port = tunnel.toPort;
        }
      ];
    }) profile.tunnels
  );
}
