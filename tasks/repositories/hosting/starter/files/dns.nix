{
  lib,
  hedge,
  fleet,
  model,
  ...
}:
with lib;
let
  inherit (hedge.text) lines txtData;

  recordLines =
    set:
    map (
      value: "${set.name}. ${toString set.ttl} IN ${set.type} ${if set.type == "TXT" then txtData value else value}"
    ) set.values;

  zoneText =
    zone:
    let
      body = lines (concatMap recordLines zone.sets);
      # Both edges get the zones by deploy and nobody transfers them, so the serial only has to differ.
      serial = fromHexString (substring 0 7 (builtins.hashString "sha256" body));
    in
    ''
      $ORIGIN ${zone.name}.
      ${zone.name}. 3600 IN SOA ${head fleet.nameServers}. hostmaster.${fleet.domain}. ${toString serial} 7200 900 1209600 300
    ''
    + body;
in
{
  "zones.db" = concatMapStringsSep "\n" zoneText model.zones.all;
}
