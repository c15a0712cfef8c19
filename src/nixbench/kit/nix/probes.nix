# Loads a task's observe.nix, and gives the views through which the judge asks for a probe of a tree.
paths:
let
  system = builtins.currentSystem;
  observe = import (/. + paths.observe);
  offered = {
    inherit system;
    inputs = /. + paths.inputs;
    lib = import <nixpkgs/lib>;
    pkgs = import <nixpkgs> {
      inherit system;
      config = { };
      overlays = [ ];
    };
    kit = import ./helpers.nix { inherit system; } // import ./systems.nix { inherit (paths) warming; } // import ./rig.nix;
  };
in
tree:
let
  probes = observe (builtins.intersectAttrs (builtins.functionArgs observe) (offered // { repo = /. + tree; }));
  apply = name: builtins.foldl' (function: function) probes.${name};
in
{
  names = builtins.attrNames probes;
  value = apply;
  drvPath = name: arguments: (apply name arguments).drvPath;
  plan =
    name: arguments:
    let
      path = "${apply name arguments}";
    in
    {
      inherit path;
      needs = builtins.attrNames (builtins.getContext path);
    };
}
