# Version 1's names under fleet.backup. See CHANGELOG.md.
{
  config,
  options,
  lib,
  ...
}:
let
  inherit (lib) mkOption types;
  old = options.fleet.backup;

  # Repeats an old option's definitions, keeping their priority and their order
  # (mkRenamedOptionModule would lose mkBefore and mkAfter).
  forward =
    option: convert:
    lib.mkMerge (
      map (
        definition:
        lib.mkOverride option.highestPrio (
          if definition ? priority then
            lib.mkOrder definition.priority (convert definition.value)
          else
            convert definition.value
        )
      ) option.definitionsWithLocations
    );

  parseTarget =
    target:
    let
      parts = if builtins.isString target then builtins.match "([a-z.]+)(:([0-9]+))?" target else null;
      port = lib.last parts;
    in
    if parts == null then
      throw "The option `fleet.backup.target' must be HOST or HOST:PORT, but is ${builtins.toJSON target}."
    else
      {
        host = lib.head parts;
        port = if port == null then 22 else lib.toIntBase10 port;
      };

  warnAbout =
    option: change:
    lib.optional option.isDefined "The option `${lib.showOption option.loc}' defined in ${lib.showFiles option.files} has been ${change}.";
in
{
  imports = [
    (lib.mkRemovedOptionModule [ "fleet" "backup" "compress" ]
      "The job always compresses; use `fleet.backup.level' to say how hard."
    )
  ];

  options.fleet.backup = {
    dirs = mkOption {
      type = types.listOf types.str;
      visible = false;
      apply = _: config.fleet.backup.paths;
    };
    target = mkOption {
      type = types.str;
      visible = false;
    };
  };

  config = {
    fleet.backup = {
      paths = forward old.dirs lib.id;
      destination.host = forward old.target (target: (parseTarget target).host);
      destination.port = forward old.target (target: (parseTarget target).port);
    };

    warnings =
      warnAbout old.dirs "renamed to `fleet.backup.paths'"
      ++ warnAbout old.target "replaced by `fleet.backup.destination.host' and `fleet.backup.destination.port'";
  };
}
