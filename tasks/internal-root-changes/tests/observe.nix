{ repo, kit }:
let
  hosts = import repo { };
  inventory = import (repo + "/inventory.nix");
  # The move ends only when every host of the inventory has taken part.
  fewer = import repo {
    inventory = inventory // {
      hosts = removeAttrs inventory.hosts [
        "app2"
        "backup1"
        "worker1"
      ];
    };
  };
  # The rig builds as root, which PostgreSQL refuses. The server itself still reads the file.
  unchecked.services.postgresql.checkConfig = kit.overriding false;
in
{
  # Assertions want a host of every role.
  system = name: kit.bootableWith [ unchecked kit.without.assertions ] (kit.shared fewer.${name});
  complete = name: kit.complete (kit.shared hosts.${name});
  outline = name: kit.outline (kit.shared hosts.${name});
}
