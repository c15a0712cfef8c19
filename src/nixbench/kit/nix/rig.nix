# The part of `kit` for tasks on the rig.
{
  # A NixOS system as the rig boots it, for `rig.build`.
  bootable = system: (system.extendModules { modules = [ ../rig/bootable.nix ]; }).config.system.build.toplevel;
}
