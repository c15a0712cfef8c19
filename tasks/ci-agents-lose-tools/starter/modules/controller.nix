{
  host,
  lib,
  pkgs,
  ...
}:
lib.mkIf (host ? controller) {
  services.jenkins = {
    enable = true;
    environment = host.controller.environment or { };
    extraJavaOptions = lib.mapAttrsToList (name: value: "-D${name}=${value}") (
      host.controller.properties or { }
    );
  };
  networking.firewall.allowedTCPPorts = [ 8080 ];

  environment.systemPackages = [ pkgs.git ];
}
