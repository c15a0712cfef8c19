{
  repo,
  lib,
  kit,
}:
let
  flake = kit.lockedFlake repo;
  spy =
    { pkgs, ... }:
    {
      lib.observed = { inherit pkgs; };
    };

  hosts = lib.mapAttrs (
    _: host: host.extendModules { modules = [ { home-manager.sharedModules = [ spy ]; } ]; }
  ) flake.nixosConfigurations;
  laptops = lib.mapAttrs (_: home: home.extendModules { modules = [ spy ]; }) flake.homeConfigurations;

  # A place is a host, or the platform of a laptop.
  homeAt =
    place: who:
    if hosts ? ${place} then
      hosts.${place}.config.home-manager.users.${who}
    else
      laptops."${who}@${place}".config;
  pkgsAt = place: who: if who == null then hosts.${place}.pkgs else (homeAt place who).lib.observed.pkgs;

  evaluates = package: (builtins.tryEval package.meta.available).value;
  flags = package: lib.filter (flag: builtins.match "--(build|host)=.*" flag == null) package.configureFlags;
in
{
  packages =
    place: who:
    let
      pkgs = pkgsAt place who;
      accepts = name: meta: evaluates (pkgs.stdenvNoCC.mkDerivation { inherit name meta; });
      insecure.knownVulnerabilities = [ "old" ];
    in
    kit.unhashed {
      tmux = {
        flags = flags pkgs.tmux;
        postPatch = pkgs.tmux.postPatch or "";
      };
      socat = flags pkgs.socat;
      marks = pkgs.hello.marks or [ ];
      home = {
        rocm = pkgs.config.rocmSupport;
        tool = pkgs ? home-tool;
        legacy = accepts "home-legacy-1" insecure;
      };
      machine = {
        builtOn = pkgs.stdenv.buildPlatform.system;
        runsOn = pkgs.stdenv.hostPlatform.system;
        cpu = pkgs.stdenv.hostPlatform.gcc.cpu or null;
        picocom = pkgs.picocom.NIX_CFLAGS_COMPILE or null;
        pulseaudio = pkgs.config.pulseaudio or null;
        tool = pkgs ? host-tool;
        legacy = accepts "host-legacy-1" insecure;
        otherLegacy = accepts "other-legacy-1" insecure;
        agpl = accepts "copyleft-1" { license = lib.licenses.agpl3Only; };
      };
    };

  unfree =
    place: who:
    lib.filter (name: evaluates (pkgsAt place who).${name}) [
      "ngrok"
      "terraform"
      "unrar"
    ];

  installed =
    place: who:
    let
      inherit (homeAt place who) home;
    in
    kit.unhashed {
      inherit (home) stateVersion homeDirectory profileDirectory;
      packages = map lib.getName (lib.filter (package: (builtins.tryEval package.name).success) home.packages);
    };

  system =
    host:
    let
      inherit (hosts.${host}) config;
    in
    {
      inherit (config.system) stateVersion;
      ports = config.networking.firewall.allowedTCPPorts;
      homes = lib.attrNames config.home-manager.users;
      services = lib.attrNames (lib.filterAttrs (_: service: service.enable) config.systemd.services);
    };

  complete =
    name:
    let
      it = hosts.${name} or laptops.${name};
    in
    builtins.seq (kit.complete it) it.config.warnings;
}
