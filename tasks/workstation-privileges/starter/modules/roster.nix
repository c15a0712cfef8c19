{ config, lib, ... }:
let
  inherit (lib) types;
  required = type: lib.mkOption { inherit type; };
  optional = type: default: lib.mkOption { inherit type default; };
  strings = optional (types.listOf types.str);
  record = options: types.submodule { inherit options; };
  hosts = optional (types.nullOr (types.listOf types.str)) null;
  here = entry: entry.hosts == null || lib.elem config.networking.hostName entry.hosts;
in
{
  options.roster = {
    hosts = required (types.attrsOf (record { mounters = strings [ ]; }));
    accounts = optional (types.attrsOf (record {
      inherit hosts;
      team = optional types.str "users";
      groups = strings [ ];
      system = optional types.bool false;
    })) { };
    grants = optional (types.listOf (record {
      inherit hosts;
      who = strings [ ];
      except = strings [ ];
      programs = strings [ ];
      as = strings [ "root" ];
      from = optional (types.enum [
        "console"
        "remote"
        "anywhere"
      ]) "anywhere";
      result = optional (types.enum [
        "yes"
        "auth_self"
        "auth_admin"
        "no"
      ]) "yes";
    })) [ ];
    mounts = optional (types.attrsOf (record {
      inherit hosts;
      remote = required types.str;
      where = required types.str;
      account = required types.str;
      shared = optional types.bool false;
    })) { };
  };

  # The part of the roster that concerns this machine.
  config._module.args.local = {
    accounts = lib.filterAttrs (_: here) config.roster.accounts;
    grants = lib.filter here config.roster.grants;
    mounts = lib.filterAttrs (_: here) config.roster.mounts;
  };
}
