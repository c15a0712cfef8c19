{ config, lib, ... }:
{
  services.nginx.commonHttpConfig = lib.concatLines (
    lib.mapAttrsToList (name: value: "add_header ${name} ${builtins.toJSON value};") (
      lib.filterAttrs (_: lib.isString) config.edge.policy.everywhere
    )
  );
}
