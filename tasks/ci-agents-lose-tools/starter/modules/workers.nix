{
  config,
  host,
  inventory,
  lib,
  pkgs,
  ...
}:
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

  systemd.services."jenkins-agent@" = {
    restartIfChanged = false;
    path = config.services.jenkins.packages ++ [
      pkgs.bash
      pkgs.gnutar
      pkgs.gzip
    ];
    environment = {
      JENKINS_URL = inventory.url;
      LABELS = "linux";
    };
    serviceConfig = {
      User = "worker";
      LoadCredential = "token:/var/lib/secrets/swarm-token";
      MemoryMax = "12G";
      NoNewPrivileges = true;
      PrivateTmp = true;
      ProtectSystem = "strict";
    };
  };

  environment.systemPackages = [
    pkgs.git
    pkgs.jdk25
  ];
}
