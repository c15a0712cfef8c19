{ config, lib, pkgs, ... }:
with import ../lib/declare.nix lib;
let
  inherit (lib) types escapeShellArg;
  cfg = config.virtualisation.oci-containers;

  container = { name, ... }: {
    options = each [ "cmd" "ports" "volumes" "dependsOn" "extraOptions" "networks" "devices" ] strings
      // each [ "entrypoint" "user" "workdir" "hostname" ] (maybe types.str) // {
        image = required types.str;
        imageFile = maybe types.package;
        environment = set types.str;
        environmentFiles = list types.path;
        labels = set types.str;
        autoStart = flag true;
        privileged = flag false;
        log-driver = option types.str "journald";
        pull = option (types.enum [ "always" "missing" "never" "newer" ]) "missing";
        serviceName = option types.str "${cfg.backend}-${name}";
      };
  };

  service = name: c:
    let
      repeat = option: values: map (v: "${option}${escapeShellArg v}") (lib.remove null values);
      pairs = option: lib.mapAttrsToList (key: v: "${option} ${escapeShellArg key}=${escapeShellArg v}");
      needs = map (other: "${cfg.containers.${other}.serviceName or "${cfg.backend}-${other}"}.service") c.dependsOn;
    in lib.nameValuePair c.serviceName {
      wantedBy = lib.optional c.autoStart "multi-user.target";
      wants = lib.optional (c.imageFile == null) "network-online.target";
      after = lib.optional (c.imageFile == null) "network-online.target" ++ needs;
      requires = needs;
      path = [ pkgs.${cfg.backend} ];
      script = lib.join " \\\n  " (builtins.concatLists [
        [ "exec ${cfg.backend} " "run" "--name=${escapeShellArg name}" "--log-driver=${c.log-driver}" ]
        (repeat "--entrypoint=" [ c.entrypoint ])
        (repeat "--hostname=" [ c.hostname ])
        (lib.optionals (cfg.backend == "podman") [ "--cidfile=/run/${escapeShellArg name}/ctr-id" "--cgroups=enabled" "--sdnotify=conmon" "-d" "--replace" ])
        (pairs "-e" c.environment)
        (repeat "--env-file " c.environmentFiles)
        (repeat "-p " c.ports)
        (repeat "-u " [ c.user ])
        (repeat "-v " c.volumes)
        (pairs "-l" c.labels)
        (repeat "-w " [ c.workdir ])
        (lib.optional c.privileged "--privileged")
        [ "--rm" ]
        (repeat "--device=" c.devices)
        (repeat "--network=" c.networks)
        [ "--pull ${c.pull}" ]
        (repeat "" (c.extraOptions ++ [ c.image ] ++ c.cmd))
      ]);
    };
in
{
  options.virtualisation = {
    podman.enable = flag false;
    docker.enable = flag false;
    oci-containers = {
      backend = option (types.enum [ "podman" "docker" ]) (if lib.versionAtLeast config.system.stateVersion "22.05" then "podman" else "docker");
      containers = set (types.submodule container);
    };
  };
  config = lib.mkIf (cfg.containers != { }) {
    systemd.services = lib.mapAttrs' service cfg.containers;
    virtualisation = lib.genAttrs [ "podman" "docker" ] (backend: { enable = lib.mkIf (cfg.backend == backend) true; });
  };
}
