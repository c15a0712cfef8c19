{ repo, kit }:
let
  inherit (import repo { }) hosts;

  # It starts PostgreSQL, which refuses to run as the rig's builder.
  unchecked.services.postgresql.checkConfig = kit.overriding false;
in
{
  system = name: kit.bootableWith [ unchecked ] (kit.shared hosts.${name});
}
