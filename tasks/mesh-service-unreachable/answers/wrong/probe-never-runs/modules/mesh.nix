{
  lib,
  inventory,
  name,
  host,
  ...
}:
{
  system.stateVersion = "25.05";

  networking = {
    hostName = name;
    domain = "mesh.example.org";
    hosts =
      lib.mapAttrs' (peer: entry: lib.nameValuePair entry.mesh.address [ "${peer}.mesh.example.org" ]) inventory
      // {
        # NixOS puts the host's full name here too, which would send a worker
        # to loopback rather than to the spool on its own host.
        "127.0.0.2" = lib.mkForce [ name ];
      };
    firewall.logRefusedConnections = true;
    firewall.allowedUDPPorts = [ 51820 ];
  };

  systemd.services."mesh-${host.mesh.interface}".serviceConfig = {
    Type = "oneshot";
    RemainAfterExit = true;
    ExecStart = "/opt/mesh/bin/join ${host.mesh.interface} ${host.mesh.address}";
  };
}
