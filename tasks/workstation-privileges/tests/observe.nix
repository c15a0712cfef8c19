{
  repo,
  inputs,
  pkgs,
  lib,
  kit,
}:
let
  unseen =
    name:
    let
      inherit (import (inputs + "/${name}.nix")) roster module;
    in
    (import repo { inherit roster; }).${name}.extendModules { modules = [ module ]; };
  hosts = lib.mapAttrs (_: kit.shared) (import repo { } // lib.genAttrs [ "annex" "studio" "open" "vault" ] unseen);

  surroundings = {
    networking.useDHCP = lib.mkForce false;
    networking.firewall.enable = lib.mkForce false;
    services.openssh.hostKeys = lib.mkForce [ { type = "ed25519"; path = "/etc/ssh/host_key"; } ];
    nix.enable = lib.mkForce false;
    # The real one brings a whole file system of libraries.
    programs.appimage.package = lib.mkForce pkgs.coreutils;
  };
  tried = lib.mapAttrs (_: host: host.extendModules { modules = [ surroundings ]; }) hosts;
in
{
  system = host: kit.bootable tried.${host};
  complete = host: kit.complete hosts.${host};
  outline = host: kit.outline hosts.${host};

  # What the documents make a use for the helpers depend on.
  purposes =
    host:
    let
      inherit (hosts.${host}) config;
      here = lib.filter (entry: entry.hosts == null || lib.elem host entry.hosts);
    in
    {
      inherit (config.roster.hosts.${host}) mounters;
      accounts = lib.attrNames config.roster.accounts;
      grants = here config.roster.grants;
      mounts = here (lib.mapAttrsToList (name: mount: mount // { inherit name; }) config.roster.mounts);
      logins = lib.catAttrs "name" (lib.filter (user: user.isNormalUser) (lib.attrValues config.users.users));
    };
  features = host: lib.genAttrs [ "gamemode" "appimage" ] (name: hosts.${host}.config.programs.${name}.enable);
}
