{
  config,
  host,
  inventory,
  lib,
  pkgs,
  ...
}:
let
  launch =
    name: worker:
    let
      node = import ./node.nix { inherit config inventory lib pkgs; } worker;
      tools = node.path ++ [ pkgs.coreutils pkgs.findutils pkgs.gnugrep pkgs.gnused ];
      variable = key: value: if value == null then "unset ${key}" else "export ${key}=${lib.escapeShellArg value}";
    in
    ''
      ${name})
      export PATH=${lib.makeBinPath tools} HOME=$STATE_DIRECTORY MAVEN_ARGS=-Dmaven.repo.local=$STATE_DIRECTORY/.m2
      ${lib.concatLines (lib.mapAttrsToList variable node.variables)}
      exec ${config.services.jenkins.javaPackage}/bin/java -Xmx256m -jar ${pkgs.callPackage ../vendor/swarm-client.nix { }} \
        -url ${lib.escapeShellArg inventory.url} -name ${config.networking.hostName}-${name} -disableClientsUniqueId \
        -fsroot /var/lib/jenkins-agent/${name} -username swarm -passwordFile "$CREDENTIALS_DIRECTORY/token" \
        -executors ${toString (worker.executors or 1)} ${toString (map (label: "-labels ${lib.escapeShellArg label}") node.labels)} \
        ${lib.optionalString (worker ? description) "-description ${lib.escapeShellArg worker.description}"}
      ;;
    '';
  launcher = pkgs.writeShellScript "launch-worker" ''
    case $1 in
    ${lib.concatStrings (lib.mapAttrsToList launch host.workers)}
    esac
  '';
in
lib.mkIf (host ? workers) {
  users.groups.worker = { };
  users.users.worker = {
    isSystemUser = true;
    group = "worker";
    home = "/var/lib/jenkins-agent";
  };

  nix.settings.nix-path = config.nix.nixPath;

  systemd.packages = [ (pkgs.callPackage ../vendor/swarm-unit.nix { }) ];
  systemd.targets.multi-user.wants = map (name: "jenkins-agent@${name}.service") (
    lib.attrNames host.workers
  );

  systemd.services."jenkins-agent@" = {
    restartIfChanged = false;
    serviceConfig = {
      ExecStart = [ "" "${launcher} %i" ];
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
