{ fetchurl, fetchzip }:
entry:
let
  # A download's store path comes from its name and hash alone, so the name must stand for all the rest.
  name = builtins.hashString "sha256" entry.url;
in
{
  file = fetchurl {
    inherit name;
    inherit (entry) url hash;
  };
  archive = fetchzip {
    inherit name;
    inherit (entry) url hash;
    stripRoot = entry.wrapped or true;
    extension = "tar";
  };
}
.${entry.kind}
