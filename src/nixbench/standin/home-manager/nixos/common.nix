# `home-manager.users` inside a system configuration. `configName` is the argument that holds that configuration.
configName: { config, lib, pkgs, ... }:
with import ../lib/declare.nix lib;
let
  inherit (lib) types;
  cfg = config.home-manager;
  extended = import ../lib/extend.nix lib;
  account = { name, ... }: {
    submoduleSupport = { enable = true; externalPackageInstall = cfg.useUserPackages; };
    home = { username = config.users.users.${name}.name; homeDirectory = config.users.users.${name}.home; };
  };
  home = types.submoduleWith {
    class = "homeManager";
    modules = import ../modules/modules.nix { inherit pkgs; inherit (cfg) useGlobalPkgs; } ++ [ account ] ++ cfg.sharedModules;
    specialArgs = {
      lib = extended;
      osConfig = config;
      ${configName} = config;
      modulesPath = toString ../modules;
      _standInLacks = import ../modules/lacking.nix;
    } // cfg.extraSpecialArgs;
  };
  gather = f: builtins.concatLists (lib.mapAttrsToList f cfg.users);
in
{
  options.home-manager = each [ "useGlobalPkgs" "useUserPackages" "verbose" ] (flag false) // {
    users = set home;
    sharedModules = list types.raw;
    extraSpecialArgs = option types.attrs { };
    backupFileExtension = maybe types.str;
  };
  config = {
    users.users = lib.mkIf cfg.useUserPackages (builtins.mapAttrs (_: user: { packages = [ user.home.path ]; }) cfg.users);
    warnings = gather (name: user: map (warning: "${name} profile: ${warning}") user.warnings);
    assertions = gather (name: user: map (a: a // { message = "${name} profile: ${a.message}"; }) user.assertions);
  };
}
