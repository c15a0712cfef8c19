{ fetchurl, fetchzip }:
entry:
let
  # A download's store path comes from its name and hash alone, so the name must stand for all the rest.
  name = builtins.hashString "sha256" (builtins.toJSON entry);
in
{
  file = fetchurl {
    inherit name;
    inherit (entry) url hash;
  };
  archive = fetchzip {
    inherit name;
    inherit (entry) url hash;
    extension = "tar";
  };
}
.${entry.kind}
