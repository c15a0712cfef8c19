{
  config,
  host,
  inventory,
  lib,
  pkgs,
  ...
}:
let
  node = import ./node.nix { inherit config inventory lib pkgs; } host.controller;
in
lib.mkIf (host ? controller) {
  services.jenkins = {
    enable = true;
    packages = node.path;
    inherit (node) environment;
    extraJavaOptions = lib.mapAttrsToList (name: value: lib.escapeShellArg "-D${name}=${value}") (
      host.controller.properties or { }
    );
  };
  systemd.services.jenkins.serviceConfig.UnsetEnvironment = node.unset;
  systemd.services.jenkins.postStart = lib.mkForce "";
  networking.firewall.allowedTCPPorts = [ 8080 ];

  environment.systemPackages = [ pkgs.git ];
}
