{
  lib,
  fetchurl,
  fetchzip,
}:
entry:
let
  inherit (entry) kind url hash;
  stripRoot = entry.wrapped or true;

  # The last part of the address's path, without any query or fragment.
  fileName = baseNameOf (lib.head (builtins.split "[?#]" url));

  # A download's store path follows from its name and hash alone. Naming it after the
  # other fields makes Nix fetch again, and so check the hash, when one of them changes.
  fingerprint = builtins.hashString "sha256" (builtins.toJSON { inherit kind url stripRoot; });
  name = "asset-${builtins.substring 0 32 fingerprint}";
in
{
  file = fetchurl {
    inherit name url hash;
    passthru = { inherit fileName; };
  };
  archive = fetchzip {
    inherit name url hash stripRoot;
    # A query would hide the extension. tar detects the compression by itself.
    extension = if lib.hasSuffix ".zip" fileName then "zip" else "tar";
  };
}
.${kind}
