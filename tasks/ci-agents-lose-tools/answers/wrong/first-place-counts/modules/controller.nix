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
  # The module asks with curl whether Jenkins is up, and would ask the builds' proxy.
  systemd.services.jenkins.postStart = lib.mkBefore "export no_proxy='*'";
  networking.firewall.allowedTCPPorts = [ 8080 ];

  environment.systemPackages = [ pkgs.git ];
}
