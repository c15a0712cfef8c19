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
  resolve = import ./node.nix { inherit config inventory lib pkgs; };

  # An instance's overrides.conf hides the template's, having the same name, so
  # every instance has to repeat these.
  shared = {
    restartIfChanged = false;
    unitConfig.X-StopOnRemoval = false;
    serviceConfig = {
      User = "worker";
      LoadCredential = "token:/var/lib/secrets/swarm-token";
      MemoryMax = "12G";
      NoNewPrivileges = true;
      PrivateTmp = true;
      ProtectSystem = "strict";
      # The account's home, for caches. It adds to the vendor's jenkins-agent/%i.
      StateDirectory = "jenkins-agent";
    };
  };

  instance =
    worker:
    let
      node = resolve worker;

      # The vendor's command line, which has to be replaced: it fixes the executors, and
      # takes the client's Java and heap from PATH and JAVA_OPTS, which belong to the builds.
      # Compare the two when vendor/ changes.
      command = toString [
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
            (toString node.labels)
          ]
          ++ lib.optionals (worker ? description) [
            "-description"
            worker.description
          ]
        ))
      ];
    in
    {
      overrideStrategy = "asDropin";
      inherit (node) path;
      environment = {
        JENKINS_URL = lib.replaceStrings [ "%" ] [ "%%" ] inventory.url;
        # Nix as on the controller.
        NIX_PATH = config.environment.sessionVariables.NIX_PATH or null;
        NIX_REMOTE = "daemon";
      }
      // node.environment;
      serviceConfig = {
        ExecStart = [
          ""
          command
        ];
        # The vendor's JAVA_OPTS is meant for the client, not for builds.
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
    "jenkins-agent@" = shared;
  }
  // lib.mapAttrs' (
    name: worker:
    lib.nameValuePair "jenkins-agent@${name}" (
      lib.mkMerge [
        shared
        (instance worker)
      ]
    )
  ) host.workers;
}
