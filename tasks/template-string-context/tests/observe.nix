{
  repo,
  inputs,
  pkgs,
  lib,
}:
let
  render = import (repo + "/lib/render.nix") { inherit lib; };
  package =
    name:
    derivation {
      inherit name;
      system = "none";
      builder = "none";
      outputs = [ "out" "dev" "doc" ];
    };
  tool = package "tool-1.0";
  other = package "other-2.0";
  things = {
    inherit tool other;
    inherit (tool) dev doc;
    recipe = other.drvPath;
    note = builtins.toFile "note" "A note.";
    motd = inputs + "/motd.txt";
    rules = inputs + "/rules";
  };
  # In the judge's strings, <thing> stands for an interpolation.
  interpolate = lib.replaceStrings (map (name: "<${name}>") (lib.attrNames things)) (
    map (thing: "${thing}") (lib.attrValues things)
  );
  decode =
    value:
    if builtins.isList value then
      map decode value
    else if builtins.isAttrs value then
      things.${value.thing} or (throw "this value doesn't evaluate here")
    else if builtins.isString value then
      interpolate value
    else
      value;
  describe = text: {
    inherit text;
    context = builtins.getContext text;
  };
  rendered = values: template: describe (render (lib.mapAttrs (_: decode) values) (interpolate template));
in
{
  inherit rendered;
  renderedAndWanted =
    values:
    map (case: [
      (rendered values case.template)
      (describe (lib.addContextFrom (interpolate case.needs) (interpolate case.text)))
    ]);
  interpolated = text: describe (interpolate text);
  scripts =
    let
      scripts = import repo { inherit pkgs; };
    in
    "${scripts.usage-report} ${scripts.scrub-log}";
}
