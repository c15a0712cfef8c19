{ config, options, lib, pkgs, ... }:
with import ./declare.nix lib;
let
  inherit (lib) types;
  user = { name, ... }: {
    options = {
      name = option types.nonEmptyStr name;
      description = maybe types.nonEmptyStr;
      uid = required types.int;
      gid = option types.int 20;
      home = maybe types.path;
      shell = maybe (types.either types.shellPackage types.path);
      createHome = flag false;
      isHidden = flag true;
      packages = list types.package;
    };
  };
  group = { name, ... }: { options = { name = option types.str name; gid = required types.int; members = strings; }; };
  files = folder: entries: map (f: { name = "${folder}/${f.target}"; path = f.source; }) (builtins.filter (f: f.enable) (builtins.attrValues entries));
  env = config.environment;
in
{
  options = {
    assertions = list types.unspecified;
    warnings = strings;
    lib = set types.attrs;
    meta.maintainers = list types.unspecified;
    system = {
      stateVersion = required (types.ints.between 1 7);
      primaryUser = maybe types.str;
      requiresPrimaryUser = strings;
      configurationRevision = maybe types.str;
      build = option (types.lazyAttrsOf types.unspecified) { };
      activationScripts = set (record { enable = flag true; text = lines; });
    };
    networking = each [ "hostName" "computerName" "localHostName" ] (maybe types.str);
    time.timeZone = maybe types.str;
    nix = { enable = flag true; settings = set types.json; };
    users = { users = set (types.submodule user); groups = set (types.submodule group); knownUsers = strings; knownGroups = strings; };
    programs.zsh.enable = flag true;
    services.openssh.enable = maybe types.bool;
  };

  config = {
    assertions = [
      { assertion = options.system.stateVersion.isDefined; message = "The `system.stateVersion` option is not defined in your nix-darwin configuration."; }
      {
        assertion = config.system.primaryUser == null -> config.system.requiresPrimaryUser == [ ];
        message = "These options apply to the primary user, so set `system.primaryUser`: ${toString config.system.requiresPrimaryUser}";
      }
    ];
    system.build.toplevel = lib.asserts.checkAssertWarn config.assertions config.warnings (pkgs.linkFarm "darwin-system" (
      [ { name = "sw"; path = config.system.path; } ]
      ++ files "etc" env.etc ++ files "Library/LaunchDaemons" env.launchDaemons
      ++ files "Library/LaunchAgents" env.launchAgents ++ files "user/Library/LaunchAgents" env.userLaunchAgents));
  };
}
