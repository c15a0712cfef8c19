{
  repo,
  inputs,
  lib,
  kit,
}:
let
  host = name: kit.shared (import repo { }).${name};

  estate = lib.importTOML (inputs + "/estate.toml");
  catalogue = lib.concatMapAttrs (
    visibility: names: lib.genAttrs (lib.splitString " " names) (name: { inherit visibility; description = "About ${name}"; })
  );
  sites =
    case:
    lib.mapAttrs (_: site: site // lib.optionalAttrs (site ? repositories) { repositories = catalogue site.repositories; }) (
      if case == "later" then lib.zipAttrsWith (_: lib.mergeAttrsList) [ estate.unseen estate.later ] else estate.${case}
    );

  bootable =
    module:
    kit.bootableWith [
      { networking.interfaces.eth0.ipv4.routes = [ { address = "0.0.0.0"; prefixLength = 0; } ]; }
      kit.without.dhcp
      kit.without.rsaKeys
      kit.without.certificateOrders
      module
    ];

  # The one decision that the starter needs to evaluate.
  decided =
    { config, ... }:
    {
      services.cgit = lib.mapAttrs (_: site: {
        gitHttpBackend.checkExportOkFiles = site.scan.markedOnly;
      }) config.gitHosting.sites;
    };
in
{
  inherit sites;
  system =
    case:
    if case == "mirror" || case == "workshop" then
      bootable { } (host case)
    else
      bootable { gitHosting.sites = sites case; } (host "workshop");
  outline = name: let it = host name; in builtins.seq (kit.complete it) (kit.outline it);

  systemBefore = name: bootable decided (host name);
  outlineBefore = name: kit.outline ((host name).extendModules { modules = [ decided ]; });
}
