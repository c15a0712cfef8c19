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
  inherit (config.fleet) secrets;
  value = key: "{{sso/${host.realm}/${key}}}";

  isGateway = realm.gateway == host.name;
  usesRedis = isGateway && realm.sessions == "redis";
  breakGlass = isGateway && realm.breakGlass or false;
  login = "login.${realm.domain}";

  others = lib.filterAttrs (name: other: other.realm == host.realm && name != host.name) inventory.hosts;
  callers = lib.mapAttrsToList (_: other: other.seenAs or other.address) others;
in
{
  services.oauth2-proxy = {
    # Without this, nginx protects nothing. The unit itself runs only on the gateway.
    enable = true;
    provider = "oidc";
    oidcIssuerUrl = realm.issuer;
    inherit (realm) clientID;
    keyFile = lib.mkIf isGateway secrets.sso.path;
    cookie.domain = ".${realm.domain}";
    redirectURL = "https://${login}/oauth2/callback";
    email.domains = [ "*" ];
    httpAddress = "http://${host.address}:4180";
    reverseProxy = true;
    trustedProxyIP = map (address: "${address}/32") (callers ++ [ host.address "127.0.0.1" ]);
    setXauthrequest = true;
    htpasswd.file = lib.mkIf breakGlass "/run/credentials/oauth2-proxy.service/accounts";

    extraConfig = {
      whitelist-domain = ".${realm.domain}";
    }
    // lib.optionalAttrs usesRedis {
      session-store-type = "redis";
      redis-connection-url = "redis://127.0.0.1:6379";
    };

    nginx = {
      domain = login;
      # Only the gateway's proxy is ever asked.
      proxy = "http://${inventory.hosts.${realm.gateway}.address}:4180";
    };
  };

  services.nginx.virtualHosts = lib.mkIf isGateway { ${login} = https; };

  services.redis.servers = lib.mkIf usesRedis {
    sessions = {
      enable = true;
      port = 6379;
      # Sessions hold the provider's tokens, which must not reach the disk.
      save = [ ];
      settings.include = secrets.sessions.path;
    };
  };

  fleet.secrets =
    lib.optionalAttrs isGateway {
      sso.restart = [ "oauth2-proxy" ];
      sso.template = ''
        OAUTH2_PROXY_CLIENT_SECRET=${value "client-secret"}
        OAUTH2_PROXY_COOKIE_SECRET=${value "cookie-secret"}
        ${lib.optionalString usesRedis ''OAUTH2_PROXY_REDIS_PASSWORD="${value "session-password"}"''}
      '';
    }
    // lib.optionalAttrs breakGlass {
      accounts.key = "sso/${host.realm}/break-glass";
      accounts.restart = [ "oauth2-proxy" ];
    }
    // lib.optionalAttrs usesRedis {
      sessions.owner = "redis-sessions";
      sessions.restart = [ "redis-sessions" ];
      sessions.template = ''
        requirepass "${value "session-password"}"
      '';
    };

  systemd.services.secrets.before = [
    "oauth2-proxy.service"
    "redis-sessions.service"
  ];

  systemd.services.oauth2-proxy = {
    wantedBy = lib.mkIf (!isGateway) (lib.mkForce [ ]);
    after = lib.optional usesRedis "redis-sessions.service";
    serviceConfig.LoadCredential = lib.optional breakGlass "accounts:${secrets.accounts.path}";
  };

  networking.firewall.extraInputRules = lib.optionalString (isGateway && callers != [ ]) ''
    ip saddr { ${lib.concatStringsSep ", " callers} } tcp dport 4180 accept
  '';
}
