# The federation's names. A rule is one of:
#   { ours, write, read }   one of our settings, with what turns their value into ours and back
#   { group }               a set that has no counterpart, and the rules for what is in it
{ lib }:
let
  inherit (import ./definitions.nix { inherit lib; }) through spread joined;

  # A wrong value mustn't throw, since it may be outranked. No option takes this.
  misfit = value: { "the federation's value" = [ value ]; };

  same = {
    write = lib.id;
    read = lib.id;
  };

  converted = fits: write: read: {
    write = through (value: if fits value then write value else misfit value);
    inherit read;
  };

  as = ours: form: form // { inherit ours; };

  opposite = converted lib.isBool (value: !value) (value: !value);

  listOf = item: {
    write = through (value: if lib.isList value then map item.write value else value);
    read = map item.read;
  };

  attrsOf = item: {
    write = through (value: if lib.isAttrs value then lib.mapAttrs (_: item.write) value else value);
    read = lib.mapAttrs (_: item.read);
  };

  # Sets of our settings, from one of theirs. Other names are passed on, as `other` spells them.
  pieces =
    ofGroup: other: rules: set:
    [ (other (removeAttrs set (lib.attrNames rules))) ]
    ++ lib.concatLists (
      lib.mapAttrsToList (
        name: rule:
        if rule ? group then
          ofGroup rule.group (lib.concatMap (pieces ofGroup (unknownIn name) rule.group) (spread set.${name}))
        else
          [ { ${rule.ours} = rule.write set.${name}; } ]
      ) (builtins.intersectAttrs set rules)
    );

  # Which settings a site has must be known without looking into its groups, since one may be read from another site.
  # So a name that doesn't belong in a group is held against `enable`, which is read first.
  unopened =
    rules: sets:
    let
      strays = lib.remove { } (map (set: removeAttrs set (oursIn rules)) sets);
    in
    [
      (lib.genAttrs (oursIn rules) (name: lib.mkMerge (lib.catAttrs name sets)))
      { enable = lib.mkIf (strays != [ ]) (lib.mkOverride 0 (misfit strays)); }
    ];

  opened = _: sets: sets;

  unknownIn = place: lib.mapAttrs' (name: lib.nameValuePair "${place}.${name}");

  view = rules: set: lib.mapAttrs (_: rule: if rule ? group then view rule.group set else rule.read set.${rule.ours}) rules;

  oursIn = rules: lib.concatMap (rule: if rule ? group then oursIn rule.group else [ rule.ours ]) (lib.attrValues rules);

  record = other: rules: {
    inherit rules;
    write = through (value: if lib.isAttrs value then joined (pieces unopened other rules value) else value);
    read = set: removeAttrs set (oursIn rules) // view rules set;
  };

  # A set in which only their names count.
  theirs = place: record (unknownIn place);

  # A set that may have our names too. One of those is handed on as it is, unless it holds further sets.
  mixed = record lib.id;

  # Their spelling of each kind of word, and ours. The first that fits counts.
  prefixes = [
    [ "!" "-" ]
    [ "plan:" "@plan:" ]
    [ "group:" "@" ]
  ];

  respell =
    from: to: word:
    let
      everyone = [ "*" "@everyone" ];
      prefix = lib.findFirst (pair: lib.hasPrefix (from pair) word) null prefixes;
      rest = lib.removePrefix (from prefix) word;
    in
    if word == from everyone then
      to everyone
    else if prefix == null then
      word
    else
      to prefix + (if prefix == lib.head prefixes then respell from to rest else rest);

  grant = listOf (
    converted (word: lib.isString word && builtins.match "!?[@-].*" word == null) (respell lib.head lib.last) (respell lib.last lib.head)
  );

  size =
    let
      parts = builtins.match "([0-9]{1,9})([MG])";
    in
    converted (text: lib.isString text && parts text != null) (
      text: lib.toIntBase10 (lib.head (parts text)) * (if lib.last (parts text) == "G" then 1024 else 1)
    ) (mebibytes: "${toString mebibytes}M");

  folder = {
    write = value: lib.mkMerge (map (set: if lib.attrNames set == [ "days" ] then set.days else lib.mkIf (set != { }) (misfit set)) (spread value));
    read = days: { inherit days; };
  };

  disabled = as "enable" opposite;

  site = mixed {
    inherit disabled;
    aliases = as "names" same;
    errorPages.group."404" = as "notFound" same;
    tls.group.only = as "https" (converted lib.isBool (only: if only then "force" else "offer") (https: https == "force"));
    access.group = {
      password = as "private" same;
      networks = as "allow" same;
      deployers = as "publishers" grant;
    };
    rewrites = as "redirects" (
      listOf (
        theirs "rewrites" {
          path = as "from" same;
          target = as "to" same;
          code = as "status" same;
        }
      )
    );
  };

  probe = theirs "probes" {
    inherit disabled;
    url = as "path" same;
    every = as "minutes" same;
  };

  containers = {
    websites = as "sites" (attrsOf (site // { read = set: removeAttrs (site.read set) [ "monitor" ]; }));
    zones = as "domains" (
      attrsOf (mixed {
        external = as "dns" opposite;
        delegates = as "sharedWith" grant;
      })
    );
    git = as "repositories" (
      attrsOf (mixed {
        inherit disabled;
        access.group = {
          pull = as "readers" grant;
          push = as "writers" grant;
        };
      })
    );
    postgres = as "databases" (
      attrsOf (mixed {
        inherit disabled;
        access.group.read = as "readers" grant;
      })
    );
    cron = as "jobs" (
      attrsOf (mixed {
        inherit disabled;
        when = as "schedule" same;
        env = as "environment" same;
        script = as "command" (
          converted (lines: lib.isList lines && lib.all lib.isString lines) (lib.concatStringsSep "\n") (lib.splitString "\n")
        );
      })
    );
  };

  common = {
    quota = as "limits" (
      theirs "quota" {
        websites = as "sites" same;
        postgres = as "databases" same;
        cron = as "jobs" same;
        disk = as "diskMiB" size;
      }
    );
    archive = as "backup" (
      theirs "archive" {
        days = as "days" same;
        skip = as "exclude" same;
        folders = as "keep" (attrsOf folder);
      }
    );
  };

  member = common // containers // {
    displayName = as "title" same;
    notify = as "contacts" same;
  };

  insideOurs = lib.mapAttrs' (_: rule: lib.nameValuePair rule.ours rule.write) containers;

  # Plans are plain values.
  plannedSite = set: joined (pieces opened lib.id site.rules set);

  plan = common // {
    extends = as "inherits" same;
    website = as "site" { write = plannedSite; };
    probe = as "site" { write = value: { monitor = probe.write value; }; };
  };

  # Each of their dotted names, with ours.
  paths =
    theirPrefix: ourPrefix:
    lib.concatMapAttrs (
      name: rule:
      if rule ? group then
        paths "${theirPrefix}${name}." ourPrefix rule.group
      else if rule ? rules then
        paths "${theirPrefix}${name}." "${ourPrefix}${rule.ours}." rule.rules
      else
        { "${theirPrefix}${name}" = "${ourPrefix}${rule.ours}"; }
    );

  lockable = paths "" "" (common // { probe = as "site.monitor" probe; }) // paths "site." "site." site.rules;

  lock =
    name:
    let
      place = if lib.hasPrefix "website." name then lib.removePrefix "web" name else name;
    in
    lockable.${place} or place;
in
{
  inherit probe;

  # A plain set of a member's definitions, in our names.
  member = set: joined (pieces unopened (lib.mapAttrs (name: insideOurs.${name} or lib.id)) member set);

  # What a file finds in `config` besides ours.
  view = config: view member config // { probes = lib.mapAttrs (_: each: probe.read each.monitor) config.sites; };

  plan =
    set:
    let
      ours = lib.mapAttrs (name: { site = plannedSite; locked = map lock; }.${name} or lib.id);
    in
    lib.zipAttrsWith (_: values: lib.foldl' lib.recursiveUpdate (lib.head values) (lib.tail values)) (pieces opened ours plan set);
}
