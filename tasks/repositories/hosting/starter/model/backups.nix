# What the vault keeps for each member, and in which of the night's batches.
{
  lib,
  hedge,
  model,
  ...
}:
let
  batchCount = 4;

  components = path: lib.filter (part: part != "" && part != ".") (lib.splitString "/" path);

  entry = member: host: days: path: {
    inherit host days;
    owner = member.name;
    path =
      if lib.elem ".." (components path) then
        throw "${member.name}: ${path} leads out of its home"
      else
        "/" + lib.concatStringsSep "/" (components path);
  };

  entriesOf =
    member:
    let
      inherit (member.backup) days keep;
      owned = lib.filter (each: each.owner == member.name);
    in
    lib.optionals (days > 0) (
      [ (entry member "shell1" days "/home/${member.name}") ]
      ++ lib.optional (owned model.repositories.all != [ ]) (entry member "shell1" days "/srv/git/${member.name}")
      ++ map (database: entry member "db1" days "/var/lib/dumps/${database.name}.sql") (owned model.databases.all)
    )
    ++ lib.mapAttrsToList (path: longer: entry member "shell1" longer "/home/${member.name}/${path}") keep;

  wished = hedge.uniqueBy (each: { inherit (each) host path days; }) (lib.concatMap entriesOf model.members.current);

  covers =
    outer: inner:
    outer != inner
    && outer.host == inner.host
    && outer.days >= inner.days
    && lib.hasPrefix "${outer.path}/" "${inner.path}/";

  needed = lib.filter (inner: !lib.any (outer: covers outer inner) wished) wished;

  sets = lib.filter (set: set.paths != [ ]) (
    map (member: {
      member = member.name;
      size = member.limits.diskMiB;
      inherit (member.backup) exclude;
      paths = map (each: removeAttrs each [ "owner" ]) (lib.filter (each: each.owner == member.name) needed);
    }) model.members.current
  );

  # The largest first, each to the batch that is smallest so far.
  assign =
    assigned: set:
    let
      size = batch: hedge.sum (map (other: other.size) (lib.filter (other: other.batch == batch) assigned));
    in
    assigned ++ [ (set // { batch = hedge.leastBy size (lib.range 1 batchCount); }) ];

  assigned = lib.foldl' assign [ ] (lib.sort (a: b: a.size > b.size) sets);
in
{
  batches = map (batch: map (set: removeAttrs set [ "batch" "size" ]) batch.items) (
    hedge.gather (set: set.batch) assigned
  );
}
