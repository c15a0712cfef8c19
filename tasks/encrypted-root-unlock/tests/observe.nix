{
  repo,
  lib,
  pkgs,
  kit,
}:
let
  hosts = lib.mapAttrs (_: kit.shared) (import repo { });
  probe = f: host: f hosts.${host}.config;

  # The rig has no screen, no security chip and no kernel of the host's own.
  withoutHardware = {
    console.enable = lib.mkForce false;
    boot.initrd.systemd.tpm2.enable = lib.mkForce false;
  };
  ofTheKernel = item: builtins.match "/lib|/etc/(modprobe\\.d|udev)/.*" (toString item.target) != null;
in
{
  entry = host: hosts.${host}._module.specialArgs.host;
  keys = hosts.deeds._module.specialArgs.keys;

  # What the boot loader would be given. probe/lay_out.py reads it.
  initrd =
    host: asserted:
    let
      inherit (hosts.${host}.extendModules { modules = [ withoutHardware ]; }) config;
      inherit (config.boot) initrd;
    in
    assert lib.assertMsg (initrd.enable && initrd.systemd.enable) "${host} has no systemd initrd";
    assert lib.assertMsg (!asserted || kit.failedAssertions config == [ ]) (toString (kit.failedAssertions config));
    pkgs.writeText "initrd.json" (
      builtins.toJSON {
        contents = map (item: { inherit (item) source target; }) (
          lib.filter (item: item.enable && !ofTheKernel item) initrd.systemd.storePaths
        );
        secrets = lib.mapAttrs (_: toString) initrd.secrets;
        parameters = config.boot.kernelParams;
      }
    );
  system = host: kit.bootable (hosts.${host}.extendModules { modules = [ { boot.initrd.secrets = lib.mkForce { }; } ]; });
  systemBefore = host: kit.bootable (hosts.${host}.extendModules { modules = [ { assertions = lib.mkForce [ ]; } ]; });

  mounts = probe (config: lib.mapAttrs (_: mount: { inherit (mount) device fsType options; }) config.fileSystems);
  whole = probe (config: {
    outline = removeAttrs (kit.outline { inherit config; }) [ "fileSystems" ];
    network = lib.mapAttrs (_: unit: unit.text) (lib.filterAttrs (_: unit: unit.enable) config.systemd.network.units);
    admins = config.users.users.root.openssh.authorizedKeys.keys;
    modules = config.boot.initrd.availableKernelModules ++ config.boot.initrd.kernelModules;
    emergencyAccess = config.boot.initrd.systemd.emergencyAccess;
  });
  complaints = probe (config: kit.failedAssertions config ++ config.warnings);
  complete = host: kit.complete hosts.${host};
}
