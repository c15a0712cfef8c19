{ fetchurl, fetchzip }:
entry:
{
  file = fetchurl { inherit (entry) url hash; };
  archive = fetchzip { inherit (entry) url hash; };
}
.${entry.kind}
