{ config, lib, pkgs, ... }:
with import ../lib/declare.nix lib;
let
  inherit (lib) types mkDefault;
  cfg = config.users;
  field = types.passwdEntry types.str;

  user = { name, config, ... }: {
    options = each [ "isNormalUser" "isSystemUser" "createHome" "useDefaultShell" "ignoreShellProgramCheck" "autoSubUidGidRange" ] (flag false)
      // each [ "password" "initialPassword" "hashedPassword" "initialHashedPassword" "hashedPasswordFile" ] (maybe types.str)
      // {
        enable = flag true;
        name = option field name;
        description = option field "";
        uid = maybe types.int;
        group = option types.str "";
        extraGroups = strings;
        home = option (types.passwdEntry types.path) "/var/empty";
        homeMode = option (types.strMatching "[0-7]{1,5}") "700";
        shell = option (types.nullOr (types.either types.shellPackage (types.passwdEntry types.path))) pkgs.shadow;
        packages = list types.package;
        linger = maybe types.bool;
        openssh.authorizedKeys = { keys = list types.singleLineStr; keyFiles = list types.path; };
      };
    config = lib.mkMerge [
      { shell = lib.mkIf config.useDefaultShell (mkDefault cfg.defaultUserShell); }
      (lib.mkIf config.isNormalUser (builtins.mapAttrs (_: mkDefault) {
        group = "users";
        createHome = true;
        home = "/home/${config.name}";
        useDefaultShell = true;
      }))
    ];
  };

  group = { name, config, ... }: {
    options = { name = option field name; gid = maybe types.int; members = list field; };
    config.members = map (u: u.name) (builtins.filter (u: builtins.elem config.name u.extraGroups) (builtins.attrValues cfg.users));
  };
  distinct = id: entries: lib.allUnique (lib.remove null (builtins.catAttrs id (builtins.attrValues entries)));
in
{
  options.users = {
    users = set (types.submodule user);
    groups = set (types.submodule group);
    mutableUsers = flag true;
    defaultUserShell = option (types.either types.path types.shellPackage) pkgs.bashInteractive;
  };
  config = {
    users.users = {
      root = { uid = 0; description = "System administrator"; home = "/root"; group = "root"; shell = mkDefault cfg.defaultUserShell; };
      nobody = { uid = 65534; isSystemUser = true; group = "nogroup"; };
    };
    users.groups = { root.gid = 0; wheel.gid = 1; users.gid = 100; nogroup.gid = 65534; };
    assertions = [ { assertion = distinct "uid" cfg.users && distinct "gid" cfg.groups; message = "UIDs and GIDs must be unique!"; } ]
      ++ builtins.concatMap (u: [
        {
          assertion = (u.isSystemUser || u.uid != null && u.uid < 1000) != u.isNormalUser;
          message = "Exactly one of users.users.${u.name}.isSystemUser and users.users.${u.name}.isNormalUser must be set.\n";
        }
        { assertion = u.group != ""; message = "users.users.${u.name}.group is unset. Create a group for this user and name it there.\n"; }
      ]) (builtins.attrValues cfg.users);
  };
}
