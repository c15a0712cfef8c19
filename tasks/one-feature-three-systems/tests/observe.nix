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
  proxy = "http://me:a=b@proxy.test:3128";

  common = config: packages: {
    program = "${config.services.beacon.package}/bin/beacon";
    installed = lib.elem "${config.services.beacon.package}" (map toString (ours packages));
    named = ours packages != [ ];
    failed = lib.filter (lib.hasInfix "beacon") (kit.failedAssertions config);
  };
  ours = lib.filter (package: kit.names [ package ] == [ "beacon" ]);
  # The files of the beacon among those that a system or a home writes.
  written = files: lib.filter (file: file.enable && lib.hasInfix "beacon" file.target) (lib.attrValues files);
  targets = files: map (file: file.target) (written files);
  source = files: target: "${(lib.findFirst (file: file.target == target) null (written files)).source}";

  seeDarwin =
    config:
    common config config.environment.systemPackages
    // {
      daemons = targets config.environment.launchDaemons;
      strays = targets config.environment.launchAgents ++ targets config.environment.userLaunchAgents;
    };
  seeHome =
    config:
    common config config.home.packages
    // {
      units = map (lib.removePrefix ".config/systemd/user/") (lib.filter (lib.hasInfix "systemd") (targets config.home.file));
      job = if config.launchd.enable && config.launchd.agents.beacon.enable or false then config.launchd.agents.beacon.config else null;
    };

  home =
    system: homeDirectory: settings:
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

  # Named by whose beacon is on. Each has its own settings, and only one of the two has a proxy.
  shared = lib.genAttrs [ "system" "home" "both" ] (
    on:
    (kit.nixos {
      modules = [
        <home-manager/nixos>
        exported.nixosModule
        (beacon (on != "home") "Rack 7" (if on == "both" then null else proxy))
        {
          users.users.clerk.isNormalUser = true;
          home-manager.useGlobalPkgs = true;
          home-manager.users.clerk = {
            imports = [
              exported.homeModule
              (beacon (on != "system") "Night  desk" (if on == "both" then proxy else null))
            ];
            home.stateVersion = "25.05";
          };
        }
      ];
    }).config
  );
  homes = {
    linux = home "aarch64-linux" "/home/clerk" (beacon true "Back office" proxy);
    mac = home "aarch64-darwin" "/Users/clerk" (beacon true "Studio 2" proxy);
    macOff = home "aarch64-darwin" "/Users/clerk" { };
    nested = shared.home.home-manager.users.clerk;
    nestedBoth = shared.both.home-manager.users.clerk;
    insideMac = macs.laptop.home-manager.users.clerk;
    nestedOff = shared.system.home-manager.users.clerk;
  };
  mac =
    modules:
    (import <nix-darwin> {
      system = "aarch64-darwin";
      configuration = {
        imports = [ exported.darwinModule ] ++ modules;
        system.stateVersion = 6;
      };
    }).config;
  macs = {
    build = mac [ (beacon true "Mac mini" null) ];
    off = mac [ ];
    laptop = mac [
      <home-manager/nix-darwin>
      (beacon true "Laptop 3" proxy)
      {
        users.users.clerk.home = "/Users/clerk";
        home-manager.useGlobalPkgs = true;
        home-manager.users.clerk = {
          imports = [
            exported.homeModule
            (beacon true "Sofa" null)
          ];
          home.stateVersion = "25.05";
        };
      }
    ];
  };
in
{
  nixos = on: common shared.${on} shared.${on}.environment.systemPackages;
  files = on: kit.systemFiles shared.${on};
  home = name: seeHome homes.${name};
  userUnit = name: source homes.${name}.home.file ".config/systemd/user/beacon.service";
  darwin = name: seeDarwin macs.${name};
  daemon = name: source macs.${name}.environment.launchDaemons;
  # The scripts and files by which a Mac or a home could make a folder before the service starts.
  preparations =
    name:
    toString (
      if macs ? ${name} then
        map (step: macs.${name}.system.activationScripts.${step}.text or "") [ "preActivation" "extraActivation" "postActivation" ]
      else
        lib.catAttrs "data" (lib.attrValues homes.${name}.home.activation) ++ targets homes.${name}.home.file
    );
  defaults =
    let
      inherit (exported.examples.linuxHome.config.services) beacon;
    in
    [ beacon.url beacon.proxy beacon.package.name ];
}
