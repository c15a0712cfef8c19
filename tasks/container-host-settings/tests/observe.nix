{
  repo,
  inputs,
  lib,
  kit,
  system,
}:
let
  # The container's system is judged by itself, so the host need not evaluate it again.
  here = {
    nixpkgs.hostPlatform = lib.mkForce system;
    containers.wiki.path = lib.mkForce "/system";
  };
  # Other offices have the module, and nothing else of this repository.
  other = settings: (kit.nixos { modules = [ (repo + "/modules/wiki.nix") here settings ]; }).config;
  hosts = {
    office = ((import repo).extendModules { modules = [ here ]; }).config;
    defaults = other { system.stateVersion = "25.05"; };
    elsewhere = other (inputs + "/elsewhere.nix");
  };
  box = name: hosts.${name}.containers.wiki;
in
{
  outer = name: kit.systemFiles hosts.${name};
  inner = name: kit.systemFiles (box name).config;
  zone = name: lib.defaultTo "UTC" (box name).config.time.timeZone;
  extraLinks = name: builtins.attrNames (box name).extraVeths;
}
