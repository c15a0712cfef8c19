# Everybody comes in through here, and deployments start from here.
{
  config,
  lib,
  pkgs,
  ...
}:
let
  inherit (config) fleet;
  hosts = lib.attrValues fleet.hosts;
  names = role: toString (map (host: host.name) (fleet.withRole role));

  deploy = pkgs.writeShellScriptBin "deploy" ''
    set -euo pipefail
    export PATH=${
      lib.makeBinPath [
        config.nix.package
        pkgs.coreutils
        pkgs.openssh
        pkgs.util-linux
      ]
    }
    ${lib.toShellVars {
      hosts = toString (lib.attrNames fleet.hosts);
      edges = names "edge";
      apps = names "app";
      key = config.secrets.deploy-key.path;
    }}
    ${builtins.readFile ./deploy.sh}
  '';
in
{
  staff.teams = [
    "support"
    "developers"
    "finance"
  ];

  secrets.deploy-key = { };

  environment.systemPackages = [
    deploy
    pkgs.gitMinimal
  ];

  # For `ssh -J`, and for nothing else.
  services.openssh.settings = {
    AllowTcpForwarding = "local";
    PermitOpen = toString (
      lib.concatMap (host: [
        "${host.name}:22"
        "${host.fqdn}:22"
      ]) hosts
    );
  };

  programs.ssh.extraConfig = ''
    Host ${toString (map (host: host.name) hosts)}
      ConnectTimeout 10
      ServerAliveInterval 15
  '';
}
