{
  repo,
  inputs,
  pkgs,
  lib,
  kit,
}:
let
  # The judge puts the host's own module into hosts/. It is named here too, in case the answer has moved that folder.
  unseen =
    name:
    (import repo { roster = import (inputs + "/rosters/${name}.nix"); }).${name}.extendModules {
      modules = [ (repo + "/hosts/${name}.nix") ];
    };
  hosts = lib.mapAttrs (_: kit.shared) (import repo { } // lib.genAttrs [ "annex" "studio" "open" "vault" ] unseen);

  surroundings = {
    imports = with kit.without; [ dhcp rsaKeys ];
    networking.firewall.enable = kit.overriding false;
    nix.enable = kit.overriding false;
    # The real one brings a whole file system of libraries.
    programs.appimage.package = kit.overriding pkgs.coreutils;
  };

  # The audit's list of services, but for the mounts: those may get a group, and the judge tries them.
  privileges =
    config:
    lib.filterAttrs (name: granted: granted != { } && !lib.hasPrefix "mount-" name) (
      lib.mapAttrs (
        _: service: lib.filterAttrs (key: _: lib.elem key [ "User" "Group" "SupplementaryGroups" "AmbientCapabilities" ]) service.serviceConfig
      ) config.systemd.services
    );
in
{
  system = host: kit.bootableWith [ surroundings ] hosts.${host};
  complete = host: kit.complete hosts.${host};
  outline = host: kit.outline hosts.${host} // { services = privileges hosts.${host}.config; };
  roster = import (repo + "/roster.nix");

  # What the documents make a use for the helpers depend on, and the files that the host needs to boot.
  purposes =
    host:
    let
      inherit (hosts.${host}) config;
      here = lib.filter (entry: entry.hosts == null || lib.elem host entry.hosts);
    in
    {
      inherit (config.roster.hosts.${host}) mounters;
      grants = here config.roster.grants;
      mounts = here (lib.mapAttrsToList (name: mount: mount // { inherit name; }) config.roster.mounts);
      logins = lib.catAttrs "name" (lib.filter (user: user.isNormalUser) (lib.attrValues config.users.users));
      gamemode = config.programs.gamemode.enable;
      appimage = config.programs.appimage.enable;
      secrets =
        map (name: "/var/lib/passwords/${name}") (lib.attrNames config.roster.accounts)
        ++ map (name: "/var/lib/rclone/${name}.conf") (lib.attrNames config.roster.mounts);
    };
}
