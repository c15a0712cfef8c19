# `tryEval` catches only `throw` and `assert`. The module system does worse than that with some JSON: it imports a string
# that starts with a slash, calls a `__functor`, and trips while it words a message.
{ lib }:
let
  inherit (lib) isAttrs isList isString;

  # Each of these takes a value, and gives one that the options accept or refuse alike, but never choke on. Nothing is
  # refused here, since a mistake does no harm until it is read.
  misfit = 0.5;

  scalar = value: if isAttrs value || isList value then misfit else value;

  listOf = item: value: if isList value then map item value else misfit;

  attrsOf = item: value: if isAttrs value then lib.mapAttrs (_: item) value else misfit;

  # An option that isn't among `parts` is a scalar, or doesn't exist.
  record =
    parts: value:
    if !isAttrs value || value ? __functor then
      misfit
    else
      lib.mapAttrs (name: parts.${name} or scalar) value;

  strings = listOf scalar;

  # To `types.path`, a set that leads to a string is as good as that string.
  variable =
    value:
    if isAttrs value && value ? outPath && !value ? __toString then
      if isAttrs value.outPath || isString value.outPath then { outPath = variable value.outPath; } else misfit
    else
      scalar value;

  options = {
    title = scalar;
    contacts = strings;
    keys = listOf (key: if isString key then key else record { from = strings; } key);
    environment = attrsOf variable;
    domains = attrsOf (record {
      mail = strings;
      records = listOf (record { });
      sharedWith = strings;
    });
    sites = attrsOf (record {
      names = strings;
      headers = attrsOf scalar;
      redirects = listOf (record { });
      allow = strings;
      publishers = strings;
      monitor = record { };
    });
    repositories = attrsOf (record {
      readers = strings;
      writers = strings;
      deploy = attrsOf scalar;
    });
    databases = attrsOf (record { readers = strings; });
    jobs = attrsOf (record { environment = attrsOf variable; });
  };

  inside = value: if isAttrs value then lib.attrValues value else lib.optionals (isList value) value;

  # Level by level, since 8 kB of brackets are too deep for recursion.
  hasReserved =
    settings:
    lib.any (level: lib.any (value: value ? _type || value ? _module) level.values) (
      builtins.genericClosure {
        startSet = [
          {
            key = 0;
            values = [ settings ];
          }
        ];
        operator =
          level:
          lib.optional (level.values != [ ]) {
            key = level.key + 1;
            values = lib.concatMap inside level.values;
          };
      }
    );
in
{
  permitted =
    settings:
    isAttrs settings
    && lib.all (name: options ? ${name}) (lib.attrNames settings)
    && !lib.any (site: site ? notFound) (inside (settings.sites or { }))
    && !hasReserved settings;

  defused = record options;
}
