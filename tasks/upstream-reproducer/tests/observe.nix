{ repo, inputs }:
let
  release = import (inputs + "/strata.nix");
  file = repo + "/report/repro.nix";
  refuse = _: throw "the reproducer must stand alone";
  loaders = {
    import = refuse;
    readFile = refuse;
    readDir = refuse;
    findFile = refuse;
  };
  alone = scopedImport (
    loaders
    // {
      __findFile = refuse;
      builtins = builtins // loaders;
    }
  ) file;
in
{
  result = fixes: import file { strata = release fixes; };
  call = alone {
    strata = release [ ] // {
      merge = layers: { mergeOf = layers; };
    };
  };
  text = builtins.readFile file;
  site = import repo;
  fingerprint = folder: "${repo + "/${folder}"}";
}
