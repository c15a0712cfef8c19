# Rewrites a member's file into our names as the module system loads it.
{ lib }:
let
  inherit (import ./definitions.nix { inherit lib; }) spread;
  vocabulary = import ./vocabulary.nix { inherit lib; };

  # Probes are handed to the sites as they were written, with the priorities that their file gave them.
  rewrite =
    set:
    vocabulary.member (removeAttrs set [ "probes" ])
    // lib.optionalAttrs (set ? probes) { writtenProbes = [ { written = set.probes; } ]; };

  # It gives one module for one. A level of imports more would change the order of lists.
  load =
    source: arguments:
    let
      isFile = !lib.isAttrs source && !lib.isFunction source;
      module = if isFile then import source else source;
      set = lib.toFunction module (arguments // { config = arguments.config // vocabulary.view arguments.config; });
      own = set.config or (removeAttrs set [ "imports" ]);
    in
    lib.optionalAttrs (set ? config) set
    // lib.optionalAttrs isFile {
      key = toString source;
      _file = toString source;
    }
    // {
      imports = map load (set.imports or [ ]);
      config = lib.mkMerge (map rewrite (spread own));
    };

  probes =
    { config, ... }:
    let
      forSite =
        name:
        lib.concatMap (set: lib.optionals (set ? ${name}) (map vocabulary.probe.write (spread set.${name}))) (
          lib.concatMap (each: spread each.written) config.writtenProbes
        );

      settings = [
        "enable"
        "path"
        "minutes"
      ];

      checked =
        set:
        lib.throwIf (
          removeAttrs set settings != { }
        ) "${toString config.title}: there is no ${toString (lib.attrNames (removeAttrs set settings))}" set;
    in
    {
      options.writtenProbes = lib.mkOption {
        type = lib.types.listOf lib.types.raw;
        default = [ ];
        internal = true;
      };

      # One setting at a time, so that the probes may depend on the sites' other settings.
      options.sites = lib.mkOption {
        type = lib.types.attrsOf (
          lib.types.submodule (
            { name, ... }:
            {
              monitor = lib.genAttrs settings (setting: lib.mkMerge (lib.catAttrs setting (map checked (forSite name))));
            }
          )
        );
      };
    };
in
{
  inherit (vocabulary) plan;

  # The modules that stand for a member's file.
  modules = source: [
    probes
    (load source)
  ];
}
