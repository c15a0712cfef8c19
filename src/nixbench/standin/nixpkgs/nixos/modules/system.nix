{ config, options, lib, pkgs, ... }:
with import ../lib/declare.nix lib;
let
  inherit (lib) types;
  inherit (config) boot;
  bootable = boot.isContainer || !boot.loader.grub.enable || boot.loader.grub.devices != [ ];
in
{
  options = {
    system = {
      stateVersion = option types.str lib.trivial.release;
      name = option types.str (if config.networking.hostName == "" then "unnamed" else config.networking.hostName);
      extraDependencies = list types.pathInStore;
      configurationRevision = maybe types.str;
      build = option (types.submodule { freeformType = types.lazyAttrsOf (types.uniq types.unspecified); }) { };
      activationScripts = set (types.either types.str (record { text = required types.lines; deps = strings; }));
    };
    boot = {
      isContainer = flag false;
      kernelModules = strings;
      kernelParams = strings;
      kernel.sysctl = set (types.nullOr (types.oneOf [ types.bool types.int types.str ]));
      loader = {
        grub = { enable = flag (!boot.isContainer); device = option types.str ""; devices = strings; };
        systemd-boot.enable = flag false;
        efi.canTouchEfiVariables = flag false;
      };
    };
    fileSystems = set (record {
      device = maybe types.nonEmptyStr;
      fsType = required types.nonEmptyStr;
      options = option (types.listOf types.nonEmptyStr) [ "defaults" ];
      neededForBoot = flag false;
    });
    time.timeZone = maybe (types.strMatching "[^ ]*");
    i18n.defaultLocale = option types.str "en_US.UTF-8";
    nix = { package = option types.package pkgs.nix; settings = set types.json; };
    security = {
      polkit.enable = flag false;
      sudo = { enable = flag true; wheelNeedsPassword = flag true; };
      wrappers = set (record (each [ "setuid" "setgid" ] (flag false) // each [ "owner" "group" ] (required types.str) // {
        source = required types.path;
        capabilities = option types.commas "";
        permissions = option types.str "u+rx,g+x,o+x";
      }));
    };
  };

  config = {
    _module.args.utils = import ../lib/utils.nix lib;
    boot.loader.grub = {
      enable = lib.mkIf boot.loader.systemd-boot.enable (lib.mkDefault false);
      devices = lib.optional (boot.loader.grub.device != "") boot.loader.grub.device;
    };
    assertions = [
      { assertion = boot.isContainer || config.fileSystems ? "/"; message = "The ‘fileSystems’ option does not specify your root file system."; }
      { assertion = bootable; message = "You must set the option ‘boot.loader.grub.devices’ or 'boot.loader.grub.mirroredBoots' to make the system bootable."; }
    ];
    warnings = lib.optional (options.system.stateVersion.highestPrio == 1500)
      "system.stateVersion is not set, defaulting to ${config.system.stateVersion}.";
    system.build.toplevel = lib.asserts.checkAssertWarn config.assertions config.warnings
      (pkgs.linkFarm "nixos-system-${config.system.name}-${lib.version}" { etc = "${config.system.build.etc}/etc"; sw = config.system.path; });
  };
}
