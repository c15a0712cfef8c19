{
  config,
  lib,
  inventory,
  host,
  https,
  ...
}:
let
  realm = inventory.realms.${host.realm};

  isGateway = realm.gateway == host.name;
  usesRedis = isGateway && realm.sessions == "redis";
  breakGlass = isGateway && realm.breakGlass or false;
  login = "login.${realm.domain}";

  others = lib.filterAttrs (name: other: other.realm == host.realm && name != host.name) inventory.hosts;
  callers = lib.mapAttrsToList (_: other: other.seenAs or other.address) others;

  inherit (config.fleet) secrets;
  fromVault = name: "{{sso/${host.realm}/${name}}}";

  # oauth2-proxy gets its secrets when it starts, and can't reload.
  forProxy = template: {
    inherit template;
    restart = [ "oauth2-proxy.service" ];
  };

  needsSecrets = {
    requires = [ "secrets.service" ];
    after = [ "secrets.service" ];
  };
in
lib.mkMerge [
  {
    services.oauth2-proxy = {
      # On every host: without it, nixpkgs leaves the applications' virtual hosts unprotected.
      enable = true;
      inherit (realm) clientID;

      nginx = {
        domain = login;
        # Only the gateway's proxy is ever asked.
        proxy = "http://${inventory.hosts.${realm.gateway}.address}:4180";
      };
    };

    # So only the gateway runs one. The vault refuses other hosts its secrets anyway.
    systemd.services.oauth2-proxy.enable = isGateway;
  }

  (lib.mkIf isGateway {
    # These two are taken byte for byte, so they must not end in a newline.
    fleet.secrets = {
      sso-client-secret = forProxy (fromVault "client-secret");
      sso-cookie-secret = forProxy (fromVault "cookie-secret");
    };

    services.oauth2-proxy = {
      provider = "oidc";
      oidcIssuerUrl = realm.issuer;
      clientSecretFile = secrets.sso-client-secret.path;
      cookie.secretFile = secrets.sso-cookie-secret.path;
      cookie.domain = ".${realm.domain}";
      redirectURL = "https://${login}/oauth2/callback";
      email.domains = [ "*" ];
      httpAddress = "http://${host.address}:4180";
      reverseProxy = true;
      # Our own nginx connects from the host's address, not from the loopback one.
      trustedProxyIP = lib.unique ([ host.address ] ++ callers);
      setXauthrequest = true;
      extraConfig.whitelist-domain = ".${realm.domain}";
    };

    systemd.services.oauth2-proxy = needsSecrets;

    services.nginx.virtualHosts.${login} = https // {
      # nixpkgs adds this only on a host that has applications.
      locations = lib.mkIf (config.services.oauth2-proxy.nginx.virtualHosts == { }) {
        "/oauth2/" = {
          proxyPass = config.services.oauth2-proxy.nginx.proxy;
          extraConfig = ''
            proxy_set_header X-Scheme                $scheme;
            proxy_set_header X-Auth-Request-Redirect $scheme://$host$request_uri;
          '';
        };
      };
    };

    networking.firewall.extraInputRules = lib.optionalString (callers != [ ]) ''
      ip saddr { ${lib.concatStringsSep ", " callers} } tcp dport 4180 accept
    '';
  })

  (lib.mkIf breakGlass {
    # oauth2-proxy opens this one itself. The others are read for it by systemd.
    fleet.secrets.sso-break-glass = forProxy "${fromVault "break-glass"}\n" // {
      owner = config.systemd.services.oauth2-proxy.serviceConfig.User;
    };

    services.oauth2-proxy.htpasswd.file = secrets.sso-break-glass.path;
  })

  (lib.mkIf usesRedis {
    fleet.secrets = {
      sso-session-env = forProxy ''
        OAUTH2_PROXY_REDIS_PASSWORD="${fromVault "session-password"}"
      '';
      sso-session-password = {
        # nixpkgs pastes this into redis.conf as it is, where a passphrase with spaces needs quotes.
        template = ''"${fromVault "session-password"}"'';
        restart = [ "redis-sessions.service" ];
      };
    };

    services.oauth2-proxy = {
      keyFile = secrets.sso-session-env.path;
      extraConfig = {
        session-store-type = "redis";
        redis-connection-url = "redis://127.0.0.1:6379";
      };
    };

    services.redis.servers.sessions = {
      enable = true;
      port = 6379;
      # Sessions hold the provider's tokens, which must not reach the disk.
      save = [ ];
      requirePassFile = secrets.sso-session-password.path;
    };

    systemd.services.redis-sessions = needsSecrets;
    systemd.services.oauth2-proxy.after = [ "redis-sessions.service" ];
  })
]
