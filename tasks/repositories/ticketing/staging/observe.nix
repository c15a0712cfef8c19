{ repo, kit }:
let
  hosts = import repo { };
  # The rig builds as root, which PostgreSQL refuses. The server itself still reads the file.
  unchecked.services.postgresql.checkConfig = kit.overriding false;
in
{
  system = name: kit.bootableWith [ unchecked ] (kit.shared hosts.${name});
}
