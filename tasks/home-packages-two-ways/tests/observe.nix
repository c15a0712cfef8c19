{
  repo,
  lib,
  kit,
}:
let
  spy =
    { pkgs, ... }:
    {
      lib.observed = { inherit pkgs; };
    };

  load = _: rec {
    flake = kit.lockedFlake repo;
    hosts = lib.mapAttrs (
      _: host: host.extendModules { modules = [ { home-manager.sharedModules = [ spy ]; } ]; }
    ) flake.nixosConfigurations;
    laptops = flake.homeConfigurations;
  };
  # Today's machines are asked several times, so they are kept. An unseen one is loaded for one question, and then freed.
  today = load null;

  # A place is a host, or the platform of a laptop. With no `who`, it is the host's system that is meant.
  homeAt =
    { hosts, laptops, ... }:
    place: who:
    if hosts ? ${place} then
      hosts.${place}.config.home-manager.users.${who}
    else
      laptops."${who}@${place}".config;
  pkgsAt =
    all: place: who:
    let
      laptop = all.laptops."${who}@${place}";
    in
    if who == null then
      all.hosts.${place}.pkgs
    else if all.hosts ? ${place} then
      (homeAt all place who).lib.observed.pkgs
    else
      laptop._module.specialArgs.pkgs or laptop.pkgs;

  succeeds = value: (builtins.tryEval value).success;
  evaluates = package: (builtins.tryEval package.meta.available).value;
  flags = package: lib.filter (flag: builtins.match "--(build|host)=.*" flag == null) package.configureFlags;

  facts = {
    packages =
      pkgs:
      let
        accepts =
          pname: meta:
          evaluates (
            pkgs.stdenvNoCC.mkDerivation {
              inherit pname meta;
              version = "1";
            }
          );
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
          legacy = accepts "home-legacy" insecure;
          eupl = accepts "european" { license = lib.licenses.eupl11; };
        };
        machine = {
          builtOn = pkgs.stdenv.buildPlatform.system;
          runsOn = pkgs.stdenv.hostPlatform.system;
          cpu = pkgs.stdenv.hostPlatform.gcc.cpu or null;
          picocom = pkgs.picocom.NIX_CFLAGS_COMPILE or null;
          pulseaudio = pkgs.config.pulseaudio or null;
          tool = pkgs ? host-tool;
          legacy = accepts "host-legacy" insecure;
          otherLegacy = accepts "other-legacy" insecure;
          agpl = accepts "copyleft" { license = lib.licenses.agpl3Only; };
        };
      };

    unfree =
      pkgs:
      lib.filter (name: evaluates pkgs.${name}) [
        "ngrok"
        "terraform"
        "unrar"
      ];
  };
  factsAt =
    all: place: who:
    lib.mapAttrs (_: fact: fact (pkgsAt all place who)) facts;
in
{
  facts = factsAt today;

  unseenFacts = place: people: map (factsAt (load null) place) people;

  # Whether `owner` has a package, and whether `other`, who installs it, is refused: by the package set, the home or the host.
  borrowed =
    host: name: owner: other:
    let
      all = load null;
      has = who: evaluates (pkgsAt all host who).${name};
      complaints = lib.concatLines (kit.failedAssertions (homeAt all host other));
      accepted = complaints == "" && builtins.seq (kit.complete all.hosts.${host}) true;
    in
    {
      owner = has owner;
      other = has other && (builtins.tryEval accepted).value;
    };

  installed =
    place: who:
    let
      inherit (homeAt today place who) home;
    in
    kit.unhashed {
      inherit (home) stateVersion homeDirectory profileDirectory;
      packages = map lib.getName (lib.filter (package: succeeds package.name) home.packages);
    };

  system =
    host:
    let
      inherit (today.hosts.${host}) config;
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
      it = today.hosts.${name} or today.laptops.${name};
    in
    builtins.seq (kit.complete it) it.config.warnings;
}
