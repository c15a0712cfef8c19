# The part of `kit` for whole systems on the real trees.
{ warming }:
let
  lib = import <nixpkgs/lib>;

  sorted = names: builtins.attrNames (lib.genAttrs (map builtins.unsafeDiscardStringContext names) (_: null));
  ports = list: builtins.sort builtins.lessThan (lib.unique list);
  enabled = lib.filterAttrs (_: entry: entry.enable or true);
  topOf = system: system.activationPackage or system.config.system.build.toplevel;

  unhashed =
    value:
    if builtins.isString value || builtins.isPath value || lib.isDerivation value then
      let
        text = builtins.unsafeDiscardStringContext (toString value);
        parts = builtins.split "${lib.escapeRegex builtins.storeDir}/[0-9a-z]{32}-" text;
      in
      builtins.concatStringsSep "/nix/store/" (builtins.filter builtins.isString parts)
    else if builtins.isList value then
      map unhashed value
    else if builtins.isAttrs value then
      builtins.mapAttrs (_: unhashed) value
    else
      value;
in
{
  inherit unhashed;

  shared = import ./sharing.nix;

  # A flake's outputs as `nix eval` gives them, through its lock file. Untracked files count.
  lockedFlake = folder: builtins.getFlake "path:${toString folder}";

  # Instantiates all of a NixOS, nix-darwin or Home Manager configuration, and gives its derivation's name.
  complete =
    system:
    let
      top = topOf system;
      unasserted = topOf (system.extendModules { modules = [ { assertions = lib.mkForce [ ]; } ]; });
      silenced = builtins.filter (name: system.options.${name}.highestPrio < 100) [
        "assertions"
        "warnings"
      ];
    in
    if warming then
      # A starter's assertions often fail, and would keep its derivations out of the warm store.
      builtins.seq unasserted.drvPath unasserted.name
    else if silenced != [ ] then
      throw "the configuration overrides its ${toString silenced}, which hides them"
    else
      builtins.seq top.drvPath top.name;

  # The messages of a configuration's failed assertions, and its warnings.
  complaints = { config, ... }: map (a: a.message) (lib.filter (a: !a.assertion) config.assertions) ++ config.warnings;

  # What a repair of one service should leave as it is on a NixOS host.
  outline =
    { config, ... }:
    let
      inherit (config.networking) firewall;
    in
    unhashed {
      units = builtins.mapAttrs (_: unit: sorted (unit.wantedBy ++ unit.requiredBy)) (enabled config.systemd.units);
      firewall = firewall.enable;
      tcpPorts = ports firewall.allowedTCPPorts;
      udpPorts = ports firewall.allowedUDPPorts;
      users = builtins.mapAttrs (
        _: user:
        sorted (
          [ user.group ]
          ++ user.extraGroups
          ++ builtins.attrNames (lib.filterAttrs (_: group: builtins.elem user.name group.members) config.users.groups)
        )
      ) (enabled config.users.users);
      wrappers = builtins.attrNames (enabled config.security.wrappers);
      fileSystems = builtins.mapAttrs (_: mount: mount.device) config.fileSystems;
      packages = sorted (map (package: (builtins.parseDrvName package.name or "").name) config.environment.systemPackages);
      inherit (config.system) stateVersion;
    };
}
