{
  repo,
  lib,
  pkgs,
  kit,
}:
let
  hosts = lib.mapAttrs (_: kit.shared) (import repo { });

  # The rig has no screen, no security chip and no kernel of the host's own.
  withoutHardware = {
    console.enable = kit.overriding false;
    boot.initrd.systemd.tpm2.enable = kit.overriding false;
  };
  stage2 = {
    boot.initrd.secrets = kit.overriding { };
    services.darkhttpd.enable = kit.overriding false;
  };
  ofTheKernel = item: builtins.match "/lib|/etc/(modprobe\\.d|udev)/.*" (toString item.target) != null;

  # What the boot loader would be given. probe/lay_out.py reads it.
  initrdWith =
    modules: host:
    let
      inherit (hosts.${host}.extendModules { modules = modules ++ [ withoutHardware ]; }) config;
      inherit (config.boot) initrd;
    in
    assert lib.assertMsg (initrd.enable && initrd.systemd.enable) "${host} has no systemd initrd";
    assert lib.assertMsg (kit.failedAssertions config == [ ]) (toString (kit.failedAssertions config));
    pkgs.writeText "initrd.json" (
      builtins.toJSON {
        contents = map (item: { inherit (item) source target; }) (
          lib.filter (item: item.enable && !ofTheKernel item) initrd.systemd.storePaths
        );
        secrets = lib.mapAttrs (_: toString) initrd.secrets;
        parameters = config.boot.kernelParams;
      }
    );

  # A subvolume's device is left out: it has several names, and the initrd really mounts it.
  mountsOf =
    host:
    lib.mapAttrs (point: mount: {
      inherit (mount) fsType;
      device = if mount.fsType == "btrfs" then null else lib.replaceStrings [ "/mapper/vg0-" ] [ "/vg0/" ] mount.device;
      noatime = lib.elem "noatime" mount.options;
      needed = point == "/boot" || lib.intersectLists [ "nofail" "noauto" ] mount.options == [ ];
    }) hosts.${host}.config.fileSystems;
in
{
  initrd = initrdWith [ ];
  initrdBefore = initrdWith [ kit.without.assertions ];
  system = host: kit.bootableWith [ stage2 ] hosts.${host};
  systemBefore = host: kit.bootableWith [ stage2 kit.without.assertions ] hosts.${host};

  # What a host has, and what the judge expects of it. It is asked of the starter.
  plan = host: rec {
    entry = hosts.${host}._module.specialArgs.host;
    ports = lib.unique (map (link: link.interface) (lib.remove null [ entry.service entry.unlock ]));
    mounts = mountsOf host;
    disks = lib.toShellVars {
      inherit (entry.disk) partition;
      stick = toString entry.disk.keyStick;
      lvm = toString (entry.disk.volumes != null);
      volumes = toString ([ "system" ] ++ lib.attrNames (lib.defaultTo { } entry.disk.volumes));
    };
  };

  mounts = mountsOf;
  complaints = host: kit.complaints hosts.${host};
  complete = host: kit.complete hosts.${host};
  outline =
    host:
    let
      inherit (hosts.${host}) config;
      inherit (config.boot) initrd;
    in
    removeAttrs (kit.outline hosts.${host}) [ "fileSystems" ]
    // {
      inherit (initrd.systemd) emergencyAccess;
      inventory = import (repo + "/inventory.nix");
      keys = import (repo + "/keys.nix");
      network = lib.pipe (lib.attrValues config.systemd.network.units) [
        (lib.concatMap (unit: lib.optionals unit.enable (lib.splitString "\n" unit.text)))
        (lib.filter (line: builtins.match "(Address|Gateway|DNS)=.*" line != null))
        lib.naturalSort
      ];
      admins = config.users.users.root.openssh.authorizedKeys.keys;
      missingModules = lib.subtractLists (initrd.availableKernelModules ++ initrd.kernelModules) [ "igb" "nvme" "usb_storage" ];
    };
}
