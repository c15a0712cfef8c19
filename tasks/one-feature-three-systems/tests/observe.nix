{
  repo,
  lib,
  kit,
}:
let
  exported = import repo;
  beacon =
    enable: label: proxy:
    { pkgs, ... }:
    {
      services.beacon = {
        inherit enable label proxy;
        url = "https://alive.test/${lib.toLower (lib.substring 0 3 label)}?a=1&b=2";
        package = pkgs.writeShellScriptBin "beacon" "# ${label}";
      };
    };
  proxy = "http://proxy.test:3128";

  common = config: packages: {
    program = "${config.services.beacon.package}/bin/beacon";
    installed = lib.elem "beacon" (kit.names packages);
    failed = lib.filter (lib.hasInfix "beacon") (kit.failedAssertions config);
  };
  seeNixos =
    config:
    common config config.environment.systemPackages
    // {
      unit = config.systemd.units."beacon.service".text or null;
    };
  seeDarwin =
    config:
    common config config.environment.systemPackages
    // {
      job = config.launchd.daemons.beacon.serviceConfig or null;
      strays = config.launchd.agents ? beacon || config.launchd.user.agents ? beacon;
    };
  seeHome =
    config:
    common config config.home.packages
    // {
      sections = if config.xdg.configFile ? "systemd/user/beacon.service" then config.systemd.user.services.beacon else null;
      job = if config.launchd.agents.beacon.enable or false then config.launchd.agents.beacon.config else null;
    };

  home =
    system: homeDirectory: settings:
    seeHome
      (import <home-manager/modules> {
        pkgs = import <nixpkgs> { inherit system; };
        configuration = {
          imports = [
            exported.homeModule
            settings
          ];
          home = {
            inherit homeDirectory;
            username = "clerk";
            stateVersion = "25.05";
          };
          xdg.stateHome = "${homeDirectory}/app state";
        };
      }).config;

  # The system's beacon is on where the home's is off, and the other way round.
  shared = lib.genAttrs [ "system" "home" ] (
    on:
    (kit.nixos {
      modules = [
        <home-manager/nixos>
        exported.nixosModule
        (beacon (on == "system") "Rack 7" proxy)
        {
          users.users.clerk.isNormalUser = true;
          home-manager.useGlobalPkgs = true;
          home-manager.users.clerk = {
            imports = [
              exported.homeModule
              (beacon (on == "home") "Night desk" null)
            ];
            home.stateVersion = "25.05";
          };
        }
      ];
    }).config
  );
in
{
  nixos = on: seeNixos shared.${on};
  nested = on: seeHome shared.${on}.home-manager.users.clerk;
  linuxHome = home "aarch64-linux" "/home/clerk" (beacon true "Back office" proxy);
  macHome = home "aarch64-darwin" "/Users/clerk" (beacon true "Studio 2" proxy);
  darwin =
    enable:
    seeDarwin
      (import <nix-darwin> {
        system = "aarch64-darwin";
        configuration = {
          imports = [
            exported.darwinModule
            (beacon enable "Mac mini" null)
          ];
          system.stateVersion = 6;
        };
      }).config;
}
