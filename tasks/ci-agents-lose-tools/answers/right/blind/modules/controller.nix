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
    # These are pasted into a shell script.
    extraJavaOptions = lib.mapAttrsToList (name: value: lib.escapeShellArg "-D${name}=${value}") (
      host.controller.properties or { }
    );
  };

  systemd.services.jenkins = {
    serviceConfig.UnsetEnvironment = node.unset;
    # The start-up check polls http://0.0.0.0:8080 with curl. Through the builds'
    # proxy it would get 502 until the unit timed out.
    postStart = lib.mkBefore ''
      export no_proxy='*'
    '';
  };

  networking.firewall.allowedTCPPorts = [ 8080 ];
}
