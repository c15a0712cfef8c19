{ repo, lib }:
let
  merge = import (repo + "/lib/merge.nix") { inherit lib; };
  package =
    name: more:
    derivation {
      inherit name;
      system = "none";
      builder = "none";
    }
    // more;
in
{
  inherit merge;
  deployment = name: (import repo { inherit lib; }).${name};
  # What is left of a package that was laid over a value, and of a set laid over a package.
  packages =
    let
      old = package "old" { plugins = [ "a" ]; };
      new = package "new" { licence = null; };
      merged = merge [
        { tools = { a = old; b.flag = true; c = old; }; }
        { tools = { a = new; b = new; c.flag = true; }; }
      ];
    in
    lib.mapAttrs (_: value: {
      name = value.name or null;
      has = builtins.filter (key: value ? ${key}) [ "flag" "licence" "plugins" ];
    }) merged.tools;
}
