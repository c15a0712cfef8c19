{
  config,
  host,
  inventory,
  lib,
  pkgs,
  utils,
  ...
}:
let
  service =
    name: worker:
    let
      node = import ./node.nix { inherit config inventory lib pkgs; } worker;
      arguments = [
        "${config.services.jenkins.javaPackage}/bin/java"
        "-Xmx256m"
        "-jar"
        (pkgs.callPackage ../vendor/swarm-client.nix { })
        "-url"
        inventory.url
        "-disableClientsUniqueId"
        "-username"
        "swarm"
        "-executors"
        (worker.executors or 1)
        "-labels"
        (toString node.labels)
        "-description"
        (worker.description or "")
      ];
    in
    lib.nameValuePair "jenkins-agent@${name}" {
      wantedBy = [ "multi-user.target" ];
      wants = [ "network-online.target" ];
      after = [ "network-online.target" ];
      restartIfChanged = false;
      inherit (node) path;
      environment = { NIX_PATH = lib.concatStringsSep ":" config.nix.nixPath; } // node.environment;
      script = ''
        exec ${lib.escapeShellArgs arguments} -name ${config.networking.hostName}-${name} \
          -fsroot "$STATE_DIRECTORY" -passwordFile "$CREDENTIALS_DIRECTORY/token"
      '';
      serviceConfig = {
        StateDirectory = "jenkins-agent/${name}";
        Restart = "always";
        ReadWritePaths = [ "/var/lib/jenkins-agent" ];
        UnsetEnvironment = node.unset;
        User = "worker";
        LoadCredential = "token:/var/lib/secrets/swarm-token";
        MemoryMax = "12G";
        NoNewPrivileges = true;
        PrivateTmp = true;
        ProtectSystem = "strict";
      };
    };
in
lib.mkIf (host ? workers) {
  users.groups.worker = { };
  users.users.worker = {
    isSystemUser = true;
    group = "worker";
    home = "/var/lib/jenkins-agent";
    createHome = true;
  };

  systemd.services = lib.mapAttrs' service host.workers;

  environment.systemPackages = [
    pkgs.git
    pkgs.jdk25
  ];
}
