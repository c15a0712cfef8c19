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
  changes = {
    office = { };
    elsewhere = {
      time.timeZone = lib.mkForce "Asia/Tokyo";
      office.wiki = lib.mapAttrs (_: lib.mkForce) (lib.importJSON (inputs + "/elsewhere.json"));
    };
  };
  hosts = lib.mapAttrs (_: change: ((import repo).extendModules { modules = [ here change ]; }).config) changes;
  box = name: hosts.${name}.containers.wiki;
in
{
  outer = name: kit.systemFiles hosts.${name};
  inner = name: kit.systemFiles (box name).config;
  zone = name: (box name).config.time.timeZone;
  extraLinks = name: builtins.attrNames (box name).extraVeths;
}
