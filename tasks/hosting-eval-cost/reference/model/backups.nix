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
    path =
      if lib.elem ".." (components path) then
        throw "${member.name}: ${path} leads out of its home"
      else
        "/" + lib.concatStringsSep "/" (components path);
  };

  repositories = hedge.byOwner model.repositories.all;
  databases = hedge.byOwner model.databases.all;

  entriesOf =
    member:
    let
      inherit (member.backup) days keep;
    in
    lib.optionals (days > 0) (
      [ (entry member "shell1" days "/home/${member.name}") ]
      ++ lib.optional (repositories ? ${member.name}) (entry member "shell1" days "/srv/git/${member.name}")
      ++ map (database: entry member "db1" days "/var/lib/dumps/${database.name}.sql") (databases.${member.name} or [ ])
    )
    ++ lib.mapAttrsToList (path: longer: entry member "shell1" longer "/home/${member.name}/${path}") keep;

  covers =
    outer: inner:
    outer != inner
    && outer.host == inner.host
    && outer.days >= inner.days
    && lib.hasPrefix "${outer.path}/" "${inner.path}/";

  # No member's paths lie inside another's.
  needed =
    member:
    let
      wished = lib.unique (entriesOf member);
    in
    lib.filter (inner: !lib.any (outer: covers outer inner) wished) wished;

  sets = lib.filter (set: set.paths != [ ]) (
    map (member: {
      member = member.name;
      size = member.limits.diskMiB;
      inherit (member.backup) exclude;
      paths = needed member;
    }) model.members.current
  );

  # The largest first, each to the batch that is smallest so far.
  assign =
    { assigned, sizes }:
    set:
    let
      batch = hedge.leastBy (lib.elemAt sizes) (lib.genList lib.id batchCount);
    in
    {
      assigned = assigned ++ [ (set // { inherit batch; }) ];
      sizes = lib.imap0 (each: size: if each == batch then size + set.size else size) sizes;
    };

  inherit
    (lib.foldl' assign {
      assigned = [ ];
      sizes = lib.replicate batchCount 0;
    } (lib.sort (a: b: a.size > b.size) sets))
    assigned
    ;
in
{
  batches = map (batch: map (set: removeAttrs set [ "batch" "size" ]) batch.items) (
    hedge.gather (set: set.batch) assigned
  );
}
