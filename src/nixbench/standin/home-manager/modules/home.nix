{ config, lib, pkgs, ... }:
with import ../lib/declare.nix lib;
let
  inherit (lib) types;
  cfg = config.home;
  releases = [ "18.09" "19.03" "19.09" "20.03" "20.09" ] ++ builtins.concatMap (year: [ "${toString year}.05" "${toString year}.11" ]) (lib.range 21 26);
  sorted = lib.hm.dag.topoSort cfg.activation;
  steps = sorted.result or (abort "Dependency cycle in activation script: ${toString sorted.cycle}");
in
{
  options = {
    assertions = list types.unspecified;
    warnings = strings;
    lib = set types.attrs;
    meta.maintainers = list types.unspecified;
    submoduleSupport = { enable = flag false; externalPackageInstall = flag false; };
    programs.home-manager.enable = flag false;
    home = {
      username = required types.nonEmptyStr;
      homeDirectory = required types.path // { apply = toString; };
      profileDirectory = option types.path (
        if config.submoduleSupport.externalPackageInstall then "/etc/profiles/per-user/${cfg.username}" else "${cfg.homeDirectory}/.nix-profile");
      stateVersion = required (types.enum releases);
      enableNixpkgsReleaseCheck = flag true;
      packages = list types.package;
      sessionVariables = option (types.lazyAttrsOf (types.nullOr (types.oneOf [ types.str types.path types.int types.float types.bool ]))) { };
      sessionPath = strings;
      shellAliases = set types.str;
      activation = option (lib.hm.types.dagOf types.str) { };
      path = required types.package;
      activationPackage = required types.package;
    };
  };

  config = {
    lib = { inherit (lib.hm) dag; };
    home = {
      path = pkgs.buildEnv { name = "home-manager-path"; paths = cfg.packages; };
      # The standard steps are only marks to order against: the stand-in doesn't activate a home.
      activation = with lib.hm.dag; {
        checkLinkTargets = entryBefore [ "writeBoundary" ] "";
        checkFilesChanged = entryBefore [ "linkGeneration" ] "";
        writeBoundary = entryAnywhere "";
        installPackages = entryAfter [ "writeBoundary" ] "";
        linkGeneration = entryAfter [ "writeBoundary" ] "";
        onFilesChange = entryAfter [ "linkGeneration" ] "";
        reloadSystemd = entryAfter [ "linkGeneration" ] "";
      };
      activationPackage = pkgs.linkFarm "home-manager-generation" {
        inherit (config) home-files;
        home-path = cfg.path;
        activate = pkgs.writeShellScript "activation-script"
          (builtins.readFile ./activate.sh + lib.concatMapStrings (step: "\n# ${step.name}\n${step.data}") steps);
      };
    };
  };
}
