{ modules, system ? builtins.currentSystem, pkgs ? null, specialArgs ? { }, lib ? import ../../lib, prefix ? [ ]
, baseModules ? import ../modules/module-list.nix, extraModules ? [ ], modulesLocation ? (builtins.unsafeGetAttrPos "modules" args).file or null
}@args:
let
  arguments = {
    _file = ./eval-config.nix;
    nixpkgs = lib.optionalAttrs (system != null) { system = lib.mkDefault system; } // lib.optionalAttrs (pkgs != null) { inherit pkgs; };
    _module.args = { inherit baseModules extraModules modules; };
  };
  finish = machine: machine // {
    inherit lib;
    inherit (machine._module.args) pkgs;
    extendModules = more: finish (machine.extendModules more);
  };
in
finish (lib.evalModules {
  inherit prefix;
  class = "nixos";
  specialArgs = { modulesPath = toString ../modules; _standInLacks = import ../modules/lacking.nix; } // specialArgs;
  modules = baseModules ++ extraModules ++ [ arguments ]
    ++ (if modulesLocation == null then modules else map (lib.setDefaultModuleLocation modulesLocation) modules);
})
