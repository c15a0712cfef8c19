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
  resolve = import ./node.nix {
    inherit
      config
      inventory
      lib
      pkgs
      ;
  };

  # An instance's overrides.conf hides the template's, which has the same file
  # name, so each instance has to repeat these.
  common = {
    restartIfChanged = false;
    serviceConfig = {
      User = "worker";
      LoadCredential = "token:/var/lib/secrets/swarm-token";
      MemoryMax = "12G";
      NoNewPrivileges = true;
      PrivateTmp = true;
      ProtectSystem = "strict";
    };
  };

  # Variables that a worker has unless the inventory says otherwise.
  defaults = {
    JENKINS_URL = lib.replaceStrings [ "%" ] [ "%%" ] inventory.url;
    # As on the controller; pipelines/hosts.Jenkinsfile needs <nixpkgs>.
    NIX_PATH = config.environment.sessionVariables.NIX_PATH or null;
    NIX_REMOTE = "daemon";
  };

  instance =
    worker:
    let
      node = resolve worker;

      # Follows vendor/swarm-unit.nix, but takes nothing from the environment:
      # PATH and JAVA_OPTS there are the builds', not the client's.
      command = lib.concatStringsSep " " [
        "${config.services.jenkins.javaPackage}/bin/java -Xmx256m"
        "-jar ${pkgs.callPackage ../vendor/swarm-client.nix { }}"
        "-name %H-%i -disableClientsUniqueId -fsroot /var/lib/jenkins-agent/%i"
        "-username swarm -passwordFile %d/token"
        (utils.escapeSystemdExecArgs (
          [
            "-url"
            inventory.url
            "-executors"
            (worker.executors or 1)
          ]
          ++ lib.optionals (node.labels != [ ]) [
            "-labels"
            (lib.concatStringsSep " " node.labels)
          ]
          ++ lib.optionals (worker ? description) [
            "-description"
            worker.description
          ]
        ))
      ];
    in
    lib.recursiveUpdate common {
      overrideStrategy = "asDropin";
      inherit (node) path;
      environment = defaults // node.environment;
      serviceConfig = {
        ExecStart = [
          ""
          command
        ];
        # The vendor's JAVA_OPTS is the client's heap, which builds shouldn't inherit.
        UnsetEnvironment = lib.unique (
          node.unset ++ lib.optional (!node.environment ? JAVA_OPTS) "JAVA_OPTS"
        );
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

  systemd.services = {
    "jenkins-agent@" = common;
  }
  // lib.mapAttrs' (
    name: worker: lib.nameValuePair "jenkins-agent@${name}" (instance worker)
  ) host.workers;
}
