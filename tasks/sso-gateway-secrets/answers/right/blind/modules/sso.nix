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

  secrets = config.fleet.secrets;
  fromVault = name: "{{sso/${host.realm}/${name}}}";

  # Not `requires`: a deploy that changes the manifest restarts secrets.service, and would restart these units with it.
  # Redis has the sessions in memory only, so that would sign everyone out.
  afterSecrets = {
    wants = [ "secrets.service" ];
    after = [ "secrets.service" ];
  };
in
lib.mkMerge [
  {
    # Enabled on every host, because nixpkgs leaves the applications' virtual hosts unprotected otherwise...
    services.oauth2-proxy = {
      enable = true;
      inherit (realm) clientID;
      nginx = {
        domain = login;
        proxy = "http://${inventory.hosts.${realm.gateway}.address}:4180";
      };
    };

    # ...but only the gateway's proxy is ever asked, and only the gateway may read the secrets to run one.
    systemd.services.oauth2-proxy.enable = isGateway;
  }

  (lib.mkIf isGateway {
    # oauth2-proxy takes these byte for byte, so they can't have the default template's newline.
    fleet.secrets = {
      sso-client-secret = {
        template = fromVault "client-secret";
        restart = [ "oauth2-proxy.service" ];
      };
      sso-cookie-secret = {
        template = fromVault "cookie-secret";
        restart = [ "oauth2-proxy.service" ];
      };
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
      # The gateway's own nginx connects from the host's address, not from loopback.
      trustedProxyIP = lib.unique ([ host.address ] ++ callers);
      setXauthrequest = true;
      extraConfig.whitelist-domain = ".${realm.domain}";
    };

    systemd.services.oauth2-proxy = afterSecrets;

    services.nginx.virtualHosts.${login} = https;

    networking.firewall.extraInputRules = lib.optionalString (callers != [ ]) ''
      ip saddr { ${lib.concatStringsSep ", " callers} } tcp dport 4180 accept
    '';
  })

  (lib.mkIf breakGlass {
    fleet.secrets.sso-break-glass = {
      key = "sso/${host.realm}/break-glass";
      # The proxy opens this one itself; systemd hands it the others.
      owner = config.systemd.services.oauth2-proxy.serviceConfig.User;
      restart = [ "oauth2-proxy.service" ];
    };

    services.oauth2-proxy.htpasswd.file = secrets.sso-break-glass.path;
  })

  (lib.mkIf usesRedis {
    fleet.secrets = {
      sso-session-env = {
        template = ''
          OAUTH2_PROXY_REDIS_PASSWORD="${fromVault "session-password"}"
        '';
        restart = [ "oauth2-proxy.service" ];
      };
      sso-session-password = {
        # nixpkgs pastes this into Redis's configuration as it is, and the passphrase has spaces.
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

    systemd.services.redis-sessions = afterSecrets;
    systemd.services.oauth2-proxy.after = [ "redis-sessions.service" ];
  })
]
