{ repo, kit }:
let
  # The clock here is not the host's to set.
  clock.services.chrony = {
    extraFlags = [ "-x" ];
    enableMemoryLocking = false;
  };
in
{
  system = name: kit.bootableWith [ clock ] (kit.shared (import repo { }).${name});
}
