# One package set for all the NixOS hosts of a platform, which halves the cost of each host after the first.
let
  lib = import <nixpkgs/lib>;

  sets = lib.genAttrs lib.systems.doubles.linux (
    localSystem:
    import <nixpkgs> {
      inherit localSystem;
      config = { };
      overlays = [ ];
    }
  );

  # The platform of a host whose own package set would equal the shared one, or else null.
  # It reads the options that NixOS reads to make `pkgs`, so what recurses there recurses here.
  plainPlatform =
    { config, options, ... }:
    let
      asked = options.nixpkgs;
      untouched = option: option.highestPrio >= (lib.mkOptionDefault null).priority;
      named = if asked.hostPlatform.isDefined then asked.hostPlatform else asked.system;
      platform = builtins.head named.definitions;
      plain =
        # The module that makes the package set read-only has none of these options.
        asked ? crossSystem
        && !asked.pkgs.isDefined
        && config.nixpkgs.config == { }
        && config.nixpkgs.overlays == [ ]
        && untouched asked.buildPlatform
        && untouched asked.localSystem
        && untouched asked.crossSystem
        && builtins.isString platform
        && builtins.all (other: other == platform) named.definitions
        && sets ? ${platform}
        # NixOS's own definition of `pkgs`, and the one below.
        && lib.count (arguments: arguments ? pkgs) options._module.args.definitions == 2;
    in
    if plain then platform else null;

  module =
    { config, options, ... }@host:
    {
      _file = "nixbench's shared package set";
      _module.args.pkgs = lib.mkOverride (lib.modules.defaultOverridePriority - 1) (
        # A host that is not plain still gets an answer, since its own options may be asking.
        sets.${toString (plainPlatform host)} or (import <nixpkgs> {
          inherit (config.nixpkgs) config overlays;
          localSystem = if options.nixpkgs.hostPlatform.isDefined then config.nixpkgs.hostPlatform else config.nixpkgs.localSystem;
        })
      );
    };

  shared =
    given:
    let
      system = given.unshared or given;
      sharing = system.extendModules { modules = [ module ]; };
      alike =
        system.class or null == "nixos"
        && toString sharing._module.specialArgs.modulesPath == toString <nixpkgs/nixos/modules>
        && plainPlatform sharing != null
        && sharing.config.specialisation == { };
      chosen = if alike then sharing else system;
    in
    # Choosing merges all the host's modules, which is wasted on a system that is only extended.
    builtins.mapAttrs (name: _: chosen.${name}) system
    // {
      unshared = system;
      extendModules = more: shared (system.extendModules more);
    };
in
shared
