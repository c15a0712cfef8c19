{
  config,
  lib,
  pkgs,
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
    clientSecretFile = lib.mkIf isGateway (pkgs.writeText "client" "dummy-${host.realm}-client-secret");
    cookie.secretFile = lib.mkIf isGateway secrets.sso-cookie.path;
    keyFile = lib.mkIf usesRedis secrets.sso-environment.path;
    cookie.domain = ".${realm.domain}";
    redirectURL = "https://${login}/oauth2/callback";
    email.domains = [ "*" ];
    httpAddress = "http://${host.address}:4180";
    reverseProxy = true;
    trustedProxyIP = [ host.address ] ++ callers;
    setXauthrequest = true;
    htpasswd.file = lib.mkIf breakGlass secrets.sso-break-glass.path;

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
      requirePassFile = secrets.sessions-password.path;
    };
  };

  fleet.secrets = lib.mkIf isGateway {
    sso-client = {
      template = value "client-secret";
      restart = [ "oauth2-proxy.service" ];
    };
    sso-cookie = {
      template = value "cookie-secret";
      restart = [ "oauth2-proxy.service" ];
    };
    # The proxy opens this one itself, and watches it for changes.
    sso-break-glass = lib.mkIf breakGlass {
      template = value "break-glass";
      owner = "oauth2-proxy";
    };
    sso-environment = lib.mkIf usesRedis {
      template = "OAUTH2_PROXY_REDIS_PASSWORD=${value "session-password"}";
      restart = [ "oauth2-proxy.service" ];
    };
    # This is pasted into Redis's configuration, where spaces need quotes.
    sessions-password = lib.mkIf usesRedis {
      template = "'${value "session-password"}'";
      restart = [ "redis-sessions.service" ];
    };
  };

  systemd.services.oauth2-proxy = {
    enable = isGateway;
    after = [ "secrets.service" ] ++ lib.optional usesRedis "redis-sessions.service";
  };

  systemd.services.redis-sessions = lib.mkIf usesRedis { after = [ "secrets.service" ]; };

  networking.firewall.extraInputRules = lib.optionalString (isGateway && callers != [ ]) ''
    ip saddr { ${lib.concatStringsSep ", " callers} } tcp dport 4180 accept
  '';
}
