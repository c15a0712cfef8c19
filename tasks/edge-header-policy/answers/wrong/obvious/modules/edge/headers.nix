{ config, lib, ... }:
{
  services.nginx.commonHttpConfig = "add_header_inherit merge;\n" + lib.concatLines (
    lib.mapAttrsToList (name: value: "add_header ${name} ${builtins.toJSON value} always;") (
      lib.filterAttrs (_: lib.isString) config.edge.policy.everywhere
    )
  );
}
