{
  lib,
  profile,
  teams,
  ...
}:
let
  strict = team: lib.filterAttrs (_: it: it.identitiesOnly or false) (team.destinations or { });
  names = lib.concatMap (team: lib.attrNames (strict team)) teams;
in
{
  workstation.destinations = lib.mkIf (profile.hardwareKey != null) (
    lib.genAttrs names (_: {
      identityFile = lib.mkBefore [ profile.hardwareKey ];
    })
  );
}
