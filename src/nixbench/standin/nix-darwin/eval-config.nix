{ lib, modules, specialArgs ? { }, check ? true, enableNixpkgsReleaseCheck ? true
, baseModules ? [ ./modules/system.nix ./modules/nixpkgs.nix ./modules/environment.nix ./modules/launchd.nix ./modules/defaults.nix ]
}:
let
  finish = machine: machine // {
    inherit (machine._module.args) pkgs;
    system = machine.config.system.build.toplevel;
    extendModules = more: finish (machine.extendModules more);
  };
in
finish (lib.evalModules {
  class = "darwin";
  modules = modules ++ [ { _module = { inherit check; }; } ] ++ baseModules;
  specialArgs = { modulesPath = toString ./modules; _standInLacks = import ./modules/lacking.nix; } // specialArgs;
})
