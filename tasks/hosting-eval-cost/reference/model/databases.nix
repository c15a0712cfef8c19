{
  lib,
  hedge,
  model,
  ...
}:
with lib;
let
  # PostgreSQL would fold and cut a name in the same way, without a word.
  identifier = name: substring 0 63 (toLower (replaceStrings [ "-" "." ] [ "_" "_" ] name));

  roleOf = member: identifier "m_${member}";

  all = concatMap (
    member:
    map (database: {
      name = identifier (if database.name == "main" then member.name else "${member.name}_${database.name}");
      owner = member.name;
      role = roleOf member.name;
      inherit (database) connections;
      readers = optionals member.active (
        map roleOf (remove member.name (model.grants.holders member.name database.readers))
      );
      inherit (member) active;
    }) (hedge.enabled member.databases)
  ) model.members.current;

  reserved = [
    "postgres"
    "template0"
    "template1"
    "all"
    "replication"
  ];
in
{
  inherit all;

  roles =
    map
      (uses: {
        name = uses.key;
        connections = hedge.sum (catAttrs "connections" uses.items);
      })
      (
        hedge.gather (use: use.role) (
          concatMap (
            database:
            [
              {
                inherit (database) role;
                connections = if database.active then database.connections else 0;
              }
            ]
            ++ map (role: {
              inherit role;
              connections = 1;
            }) database.readers
          ) all
        )
      );

  problems =
    map (clash: "${concatMapStringsSep " and " (database: database.owner) clash.items} both have a database ${clash.key}") (
      hedge.clashes (database: database.name) all
    )
    ++ map (database: "${database.owner}: ${database.name} can't be a database's name") (
      filter (database: elem database.name reserved || builtins.match "[a-z0-9_]+" database.name == null) all
    );
}
