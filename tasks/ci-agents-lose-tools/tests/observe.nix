{
  repo,
  pkgs,
  lib,
  kit,
}:
let
  hosts = lib.mapAttrs (_: kit.shared) (import repo { });
  ours = name: builtins.match "(.*jenkins.*|multi-user\\.target)" name != null;
  folders =
    paths:
    lib.concatLists (
      lib.mapAttrsToList (path: lib.mapAttrsToList (_: rule: "${rule.type} ${path} ${rule.mode} ${rule.user}")) paths
    );

  facts =
    { config, ... }:
    {
      failed = kit.failedAssertions config;
      units = lib.mapAttrs (_: unit: {
        inherit (unit) enable;
        text = toString unit.text;
        dropIn = unit.overrideStrategy == "asDropin";
        wantedBy = unit.wantedBy ++ unit.requiredBy;
      }) (lib.filterAttrs (name: _: ours name) config.systemd.units);
      users = lib.mapAttrs (_: user: {
        inherit (user) home createHome;
        shell = if lib.isDerivation user.shell then "/run/current-system/sw${user.shell.shellPath}" else user.shell;
      }) config.users.users;
      etc = lib.mapAttrs' (_: file: lib.nameValuePair "/etc/${file.target}" "${file.source}") (
        lib.filterAttrs (name: _: builtins.match ".*(jenkins|swarm|agent|worker).*" name != null) config.environment.etc
      );
      nixPath = toString (config.nix.settings.nix-path or "");
      tmpfiles = lib.filter (lib.hasInfix "worker") (
        config.systemd.tmpfiles.rules ++ lib.concatMap folders (lib.attrValues config.systemd.tmpfiles.settings)
      );
      systemPackages = map (package: package.name or "") config.environment.systemPackages;
      packaged = lib.listToAttrs (
        map (package: lib.nameValuePair package.destination package.text) (
          lib.filter (package: package ? text && package ? destination) config.systemd.packages
        )
      );
    };
in
{
  bundle = host: pkgs.writeText "facts" (builtins.toJSON (facts hosts.${host}));
  complete = host: kit.complete hosts.${host};
  outline = host: kit.outline hosts.${host};

  # The inventory, and the name in the store of each tool in it.
  inventory =
    let
      inventory = import (repo + "/inventory.nix");
      tools = lib.concatMap (entry: entry.tools) (lib.collect (entry: entry ? tools) inventory);
      named = package: lib.substring 33 (-1) (builtins.unsafeDiscardStringContext (baseNameOf (lib.getBin package)));
      java = (lib.head (lib.attrValues hosts)).config.services.jenkins.javaPackage;
    in
    [
      inventory
      (lib.genAttrs tools (tool: named (lib.getAttrFromPath (lib.splitString "." tool) pkgs)) // { java = named java; })
    ];
}
