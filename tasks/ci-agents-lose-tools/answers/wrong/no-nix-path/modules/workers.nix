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
  # An instance's overrides.conf hides the template's, so each instance has all of our settings.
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
      overrideStrategy = "asDropin";
      restartIfChanged = false;
      inherit (node) path;
      inherit (node) environment;
      serviceConfig = {
        ExecStart = [
          ""
          "${utils.escapeSystemdExecArgs arguments} -name %H-%i -fsroot /var/lib/jenkins-agent/%i -passwordFile %d/token"
        ];
        UnsetEnvironment = node.unset;
        User = "worker";
        LoadCredential = "token:/var/lib/secrets/swarm-token";
        MemoryMax = "12G";
        NoNewPrivileges = true;
        PrivateTmp = true;
        ProtectSystem = "strict";
        # The account's home, where Java looks whatever $HOME is.
        StateDirectory = "jenkins-agent";
      };
    };
in
lib.mkIf (host ? workers) {
  users.groups.worker = { };
  users.users.worker = {
    isSystemUser = true;
    group = "worker";
    home = "/var/lib/jenkins-agent";
  };

  systemd.packages = [ (pkgs.callPackage ../vendor/swarm-unit.nix { }) ];
  systemd.targets.multi-user.wants = map (name: "jenkins-agent@${name}.service") (
    lib.attrNames host.workers
  );

  systemd.services = lib.mapAttrs' service host.workers;

  environment.systemPackages = [
    pkgs.git
    pkgs.jdk25
  ];
}
