{
  pkgs ? import <nixpkgs> { config.allowUnfree = true; },
}:
with pkgs.lib;
let
  layer =
    name:
    let
      given = import (./layers + "/${name}.nix") pkgs;
    in
    pkgs.mkShellNoCC {
      buildInputs = filter (tool: !tool.meta.unsupported or false) (given.packages or [ ]);
      inputsFrom = given.inputsFrom or [ ];
      shellHook =
        concatStrings (mapAttrsToList (key: value: "export ${key}=${escapeShellArg value}\n") (given.env or { }))
        + given.shellHook or "";
    };
in
mapAttrs (_: names: pkgs.mkShellNoCC { inputsFrom = reverseList (map layer (splitString " " names)); }) {
  api = "base api desk";
  docs = "base docs desk";
  full = "base api docs desk";
  ci = "base api docs";
}
