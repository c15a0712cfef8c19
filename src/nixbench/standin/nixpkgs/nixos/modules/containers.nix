{ config, lib, pkgs, ... }:
with import ../lib/declare.nix lib;
let
  inherit (lib) types optional;
  host = config;

  network = each [ "hostAddress" "hostAddress6" "localAddress" "localAddress6" "hostBridge" ] (maybe types.str) // {
    forwardPorts = list (record { protocol = option types.str "tcp"; hostPort = required types.port; containerPort = maybe types.port; });
  };
  mount = { name, ... }: {
    options = { mountPoint = option types.str name; hostPath = maybe types.str; isReadOnly = flag true; };
  };

  container = { name, config, options, ... }:
    let
      inside = { lib, ... }: {
        boot.isContainer = true;
        nixpkgs.hostPlatform = pkgs.stdenv.hostPlatform.system;
        networking = { hostName = lib.mkDefault name; useDHCP = false; };
      };
      system = lib.mkOptionType {
        name = "Toplevel NixOS config";
        merge = _: defs: (import ../lib/eval-config.nix {
          inherit (config) specialArgs;
          system = null;
          prefix = [ "containers" name ];
          modules = [ inside ] ++ lib.getValues defs;
        }).config;
      };
    in {
      options = network // each [ "autoStart" "ephemeral" "privateNetwork" "enableTun" ] (flag false)
        // each [ "additionalCapabilities" "extraFlags" "interfaces" "macvlans" "tmpfs" ] strings // {
          config = required system;
          path = required types.path;
          specialArgs = set types.unspecified;
          bindMounts = set (types.submodule mount);
          extraVeths = set (record network);
          allowedDevices = list (record { node = required types.str; modifier = required types.str; });
          privateUsers = option (types.either types.ints.u32 (types.enum [ "no" "identity" "pick" ])) "no";
          restartIfChanged = flag true;
          timeoutStartSec = option types.str "1min";
        };
      config.path = lib.mkIf options.config.isDefined config.config.system.build.toplevel;
    };

  describe = c:
    let
      address = key: value: optional (value != null) "${key}=${value}";
      port = p: "${p.protocol}:${toString p.hostPort}:${toString (lib.defaultTo p.hostPort p.containerPort)}";
      bind = _: m: " --bind${lib.optionalString m.isReadOnly "-ro"}=${lib.optionalString (m.hostPath != null) "${m.hostPath}:"}${m.mountPoint}";
    in lib.concatLines ([ "SYSTEM_PATH=${c.path}" ]
      ++ lib.optionals c.privateNetwork ([ "PRIVATE_NETWORK=1" ]
        ++ address "HOST_BRIDGE" c.hostBridge
        ++ optional (c.forwardPorts != [ ]) "HOST_PORT=${lib.concatMapStringsSep "," port c.forwardPorts}"
        ++ address "HOST_ADDRESS" c.hostAddress ++ address "HOST_ADDRESS6" c.hostAddress6
        ++ address "LOCAL_ADDRESS" c.localAddress ++ address "LOCAL_ADDRESS6" c.localAddress6)
      ++ [ "PRIVATE_USERS=${toString c.privateUsers}" ''INTERFACES="${toString c.interfaces}"'' ''MACVLANS="${toString c.macvlans}"'' ]
      ++ optional c.autoStart "AUTO_START=1"
      ++ [ ''EXTRA_NSPAWN_FLAGS="${lib.concatMapAttrsStringSep "" bind c.bindMounts}${lib.concatMapStrings (f: " ${f}") c.extraFlags}"'' ]);
in
{
  options.containers = set (types.submodule container);
  options.boot.enableContainers = flag (host.containers != { });
  config = lib.mkIf host.boot.enableContainers {
    environment.etc = lib.mapAttrs' (name: c: lib.nameValuePair "nixos-containers/${name}.conf" { text = describe c; }) host.containers;
    networking.extraHosts = lib.concatMapAttrsStringSep "" (name: c:
      lib.optionalString (c.localAddress != null) "${builtins.head (lib.splitString "/" c.localAddress)} ${name}.containers\n") host.containers;
    systemd.services = lib.mapAttrs' (name: c: lib.nameValuePair "container@${name}" {
      description = "Container '${name}'";
      wantedBy = optional c.autoStart "machines.target";
    }) host.containers;
  };
}
