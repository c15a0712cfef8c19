{
  repo,
  inputs,
  lib,
}:
let
  library = import repo { inherit lib; };
  # A definition is [ name value ], or [ name value priority ], where false stands for `mkIf false`.
  define =
    definition:
    let
      value = lib.elemAt definition 1;
      priority = lib.elemAt definition 2;
    in
    {
      fleet.backup = lib.setAttrByPath (lib.splitString "." (lib.head definition)) (
        if lib.length definition == 2 then
          value
        else if priority == false then
          lib.mkIf false value
        else
          lib.mkOverride priority value
      );
    };
  host = definitions: library.evalHost (map define definitions);
in
{
  own = name: library.hosts.${name}.jobs.backup;
  job = definitions: (host definitions).jobs.backup;
  warnings = definitions: (host definitions).warnings;
  entangled =
    let
      config = library.evalHost [ (inputs + "/entangled.nix") ];
    in
    {
      job = config.jobs.backup;
      inherit (config) warnings;
    };
  dirs = definitions: (host definitions).fleet.backup.dirs;
}
