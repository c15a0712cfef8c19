{
  config,
  lib,
  pkgs,
  site,
  ...
}:
let
  inherit (config.campus) sites domain;

  root = name: "/srv/www/${name}";
  mirrored = lib.filterAttrs (_: it: it.mirrors != null) sites;

  virtualHost =
    name: it:
    lib.nameValuePair (site.fqdn name) {
      default = name == "www";
      serverAliases = lib.optional (name == "www") domain;
      root = root name;
      locations = {
        "~ /\\.".return = "404";
      }
      // lib.mapAttrs' (path: target: lib.nameValuePair "= ${path}" { return = "301 ${target}"; }) it.redirects;
      extraConfig = lib.concatLines (
        lib.optional it.listing "autoindex on;"
        ++ map (prefix: "allow ${prefix};") (lib.concatMap site.prefixesOf it.only)
        ++ lib.optional (it.only != [ ]) "deny all;"
      );
    };

  mirror =
    name: it:
    lib.nameValuePair "mirror-${name}" {
      description = "Copy of the share ${it.mirrors}";
      startAt = "04:10";
      wants = [ "network-online.target" ];
      after = [ "network-online.target" ];
      serviceConfig = {
        Type = "oneshot";
        User = "mirror";
        ExecStart = toString [
          "${pkgs.rsync}/bin/rsync --recursive --times --delete-after --delay-updates --chmod=D755,F644"
          # An unmounted share looks empty.
          "--max-delete=500"
          "rsync://${site.address.files}/${it.mirrors}/"
          (root name)
        ];
        ProtectSystem = "strict";
        ReadWritePaths = [ (root name) ];
      };
    };
in
{
  services.nginx = {
    enable = true;
    recommendedGzipSettings = true;
    recommendedOptimisation = true;
    virtualHosts = lib.mapAttrs' virtualHost sites;
  };

  users.users.mirror = {
    isSystemUser = true;
    group = "nginx";
  };

  systemd.tmpfiles.rules = lib.mapAttrsToList (
    name: it: "d ${root name} 2755 ${lib.defaultTo "mirror" it.team} nginx"
  ) sites;

  systemd.services = lib.mapAttrs' mirror mirrored;

  # Visitors' addresses are personal data.
  services.logrotate.settings.nginx = {
    frequency = "daily";
    rotate = 7;
  };

  campus.listens.web = {
    from = [ "anywhere" ];
    tcp = [ 80 ];
  };
}
