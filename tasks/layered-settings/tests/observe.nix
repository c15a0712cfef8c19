{ repo, lib }:
let
  merge = import (repo + "/lib/merge.nix") { inherit lib; };
  package =
    builder: more:
    derivation {
      name = "tool";
      system = "none";
      inherit builder;
    }
    // more;
  # What the judge's strings stand for where JSON has no such value. The packages share a name.
  things = {
    "<old>" = package "old" { plugins = [ "a" ]; };
    "<new>" = package "new" { licence = null; tests = throw "a package is not to be looked into"; };
    "<path>" = /srv/shop;
    "<function>" = x: x;
  };
  decode =
    value:
    if builtins.isList value then
      map decode value
    else if builtins.isAttrs value then
      lib.mapAttrs (_: decode) value
    else if builtins.isString value then
      things.${value} or value
    else
      value;
  # Each name gains a dot, since `toJSON` takes a set with an `outPath` for a string.
  encode =
    value:
    if builtins.isList value then
      map encode value
    else if lib.isDerivation value then
      if lib.attrNames value == lib.attrNames things."<${value.builder}>" then "<${value.builder}>" else "<a changed package>"
    else if builtins.isAttrs value then
      lib.mapAttrs' (name: each: lib.nameValuePair ".${name}" (encode each)) value
    else
      { path = "<path>"; lambda = "<function>"; }.${builtins.typeOf value} or value;
in
{
  merges = map (layers: encode (merge (decode layers)));
  deployment = name: (import repo { inherit lib; }).${name};
  text = file: builtins.readFile (repo + "/${file}");
}
