# Which app hosts get requests. `drain` takes one out without a deployment, so the list is a file on disk.
{
  config,
  lib,
  pkgs,
  ...
}:
let
  inherit (config) fleet pki;
  apps = fleet.withRole "app";
  state = "/var/lib/edge";

  drain = pkgs.writeShellScriptBin "drain" ''
    set -euo pipefail
    export PATH=${
      lib.makeBinPath [
        pkgs.coreutils
        config.systemd.package
      ]
    }
    state=${state}
    declare -A apps=(${toString (map (host: "[${host.name}]=${host.address}") apps)})
    ${builtins.readFile ./drain.sh}
  '';
in
{
  options.edge.toApps = lib.mkOption {
    type = lib.types.raw;
    readOnly = true;
    description = "Makes a location that is proxied to the app hosts.";
    default =
      {
        retry ? "error timeout http_502",
        scanner ? "",
        extraConfig ? "",
      }:
      {
        proxyPass = "https://apps";
        extraConfig = ''
          proxy_next_upstream ${retry};
          proxy_set_header Host $host;
          proxy_set_header Connection "";
          proxy_set_header X-Request-Id $request_id;
          proxy_set_header X-Forwarded-For $remote_addr;
          # The shop believes this one, so it is never the client's.
          proxy_set_header X-Scanner "${scanner}";
          ${extraConfig}
        '';
      };
  };

  config = {
    environment.systemPackages = [ drain ];

    # The inventory may have changed.
    system.activationScripts.edge-upstream = "${drain}/bin/drain --write-only";

    services.nginx.upstreams.apps.extraConfig = ''
      zone apps 64k;
      least_conn;
      include ${state}/servers.conf;
      keepalive 32;
    '';

    services.nginx.commonHttpConfig = ''
      proxy_http_version 1.1;
      proxy_connect_timeout 2s;
      proxy_read_timeout 120s;
      proxy_next_upstream_tries ${toString (lib.length apps)};

      proxy_ssl_certificate ${pki.certificate};
      proxy_ssl_certificate_key ${pki.key};
      proxy_ssl_trusted_certificate ${pki.hostRoots};
      proxy_ssl_verify on;
      proxy_ssl_name $app_name;

      # nginx checks a certificate against one name, so take the name of whichever host it tried last.
      map $upstream_addr $app_name {
        volatile;
        ${lib.concatMapStringsSep "\n  " (host: ''"~${lib.escapeRegex host.address}:8443$" ${host.fqdn};'') apps}
      }
    '';

    checks.drained = {
      description = "No app host has been left drained";
      script = ''
        forgotten=$(find ${state}/drained -type f -mmin +120 -printf '%f ')
        [ -z "$forgotten" ] || fail "$forgotten"
      '';
    };
  };
}
