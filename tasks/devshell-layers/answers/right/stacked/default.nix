{
  pkgs ? import <nixpkgs> { config.allowUnfree = true; },
}:
let
  add =
    file: below:
    let
      layer = { packages = [ ]; inputsFrom = [ ]; env = { }; shellHook = ""; } // import file pkgs;
    in
    below
    // layer.env
    // {
      packages = below.packages ++ builtins.filter (pkgs.lib.meta.availableOn pkgs.stdenv.hostPlatform) layer.packages;
      inputsFrom = below.inputsFrom ++ layer.inputsFrom;
      shellHook = "${below.shellHook}\n${layer.shellHook}";
    };
  base = add ./layers/base.nix { packages = [ ]; inputsFrom = [ ]; shellHook = ""; };
  api = add ./layers/api.nix base;
  both = add ./layers/docs.nix api;
  forPeople = arguments: pkgs.mkShellNoCC (add ./layers/desk.nix arguments);
in
{
  api = forPeople api;
  docs = forPeople (add ./layers/docs.nix base);
  full = forPeople both;
  ci = pkgs.mkShellNoCC both;
}
