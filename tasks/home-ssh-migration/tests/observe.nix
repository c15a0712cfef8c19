{
  repo,
  inputs,
  lib,
  kit,
}:
let
  # The ssh module as it will be: no `matchBlocks`, and no renamed options.
  withoutCompatibility = {
    disabledModules = [ "programs/ssh.nix" ];
    imports = [
      (
        {
          config,
          lib,
          options,
          pkgs,
          modulesPath,
          ...
        }:
        let
          module = import (modulesPath + "/programs/ssh.nix") {
            inherit lib options pkgs;
            config.programs.ssh = config.programs.ssh // {
              matchBlocks = { };
            };
          };
        in
        {
          inherit (module) config;
          options.programs.ssh = removeAttrs module.options.programs.ssh [ "matchBlocks" ];
        }
      )
    ];
  };

  homes = {
    none = import repo { };
    today = import repo { own = inputs + "/today.nix"; };
    unseen = import repo { own = inputs + "/own.nix"; };
    future = import repo { own = withoutCompatibility; };
  };
in
{
  files = name: own: homes.${own}.${name}.config.home-files;
  owner = name: own: with homes.${own}.${name}.config.home; [ username homeDirectory ];

  deprecated =
    name: own:
    let
      home = homes.${own}.${name};
      leans = _: block: block.data.__hmSshBlockExtraOptions or { } != { };
    in
    lib.concatLists home.options.warnings.definitions
    ++ lib.optional (home.options.warnings.highestPrio < 100) "the warnings are overridden"
    ++ lib.optional home.config.programs.ssh.enableDefaultConfig "the old defaults are in use"
    ++ map (block: "${block} uses the private attribute behind extraOptions") (
      lib.attrNames (lib.filterAttrs leans home.config.programs.ssh.settings)
    );

  outline =
    name:
    let
      inherit (homes.none.${name}.config) home;
    in
    kit.unhashed {
      inherit (home) username homeDirectory stateVersion;
      packages = map lib.getName home.packages;
    };

  data = lib.genAttrs [ "profiles" "teams/company" "teams/data" "teams/platform" ] (file: import (repo + "/${file}.nix"));

  complete = name: kit.complete homes.none.${name};
}
