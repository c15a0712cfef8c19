# The status page. It tries what the inventory marks, and shows what other machines report.
{
  config,
  lib,
  pkgs,
  ip,
  site,
  ...
}:
let
  inherit (config) campus;

  target = how: name: it: {
    inherit name how;
    inherit (it) description;
    address = site.address.${name};
  };

  settings = builtins.toJSON {
    port = 5140;
    interval = 60;
    reporters = {
      ${site.address.files} = "files";
      ${ip.nth campus.networks.dmz.ipv4 1} = "border";
    };
    targets =
      lib.mapAttrsToList (target "ping") (removeAttrs campus.machines [ site.name ])
      ++ lib.mapAttrsToList (name: it: target it.watch name it) (
        lib.filterAttrs (_: it: it.watch != null) campus.devices
      );
  };
in
{
  users.users.status = {
    isSystemUser = true;
    group = "nginx";
  };

  systemd.services.status = {
    description = "Status page";
    wantedBy = [ "multi-user.target" ];
    after = [ "network.target" ];
    path = [ pkgs.iputils ];
    serviceConfig = {
      ExecStart = "${pkgs.python3}/bin/python3 -I ${./status.py} ${pkgs.writeText "status.json" settings}";
      User = "status";
      StateDirectory = "status";
      Restart = "on-failure";
      ProtectSystem = "strict";
      NoNewPrivileges = true;
    };
  };

  services.nginx.virtualHosts.${site.fqdn "status"} = {
    root = "/var/lib/status";
    locations."/".index = "status.txt";
    extraConfig = "expires 30s;";
  };

  campus.listens.reports = {
    from = [
      "dmz"
      "files"
    ];
    udp = [ 5140 ];
  };
}
