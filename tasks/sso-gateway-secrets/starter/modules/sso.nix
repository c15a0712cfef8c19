{
  lib,
  pkgs,
  inventory,
  host,
  https,
  ...
}:
let
  realm = inventory.realms.${host.realm};
  private = import (../private + "/${host.realm}.nix");

  isGateway = realm.gateway == host.name;
  usesRedis = isGateway && realm.sessions == "redis";
  breakGlass = isGateway && realm.breakGlass or false;
  login = "login.${realm.domain}";

  others = lib.filterAttrs (name: other: other.realm == host.realm && name != host.name) inventory.hosts;
  callers = lib.mapAttrsToList (_: other: other.seenAs or other.address) others;
in
{
  services.oauth2-proxy = {
    enable = true;
    provider = "oidc";
    oidcIssuerUrl = realm.issuer;
    inherit (realm) clientID;
    inherit (private) clientSecret;
    cookie.secret = private.cookieSecret;
    cookie.domain = ".${realm.domain}";
    redirectURL = "https://${login}/oauth2/callback";
    email.domains = [ "*" ];
    httpAddress = "http://${host.address}:4180";
    reverseProxy = true;
    setXauthrequest = true;
    htpasswd.file = lib.mkIf breakGlass (pkgs.writeText "break-glass" private.breakGlass);

    extraConfig = {
      whitelist-domain = ".${realm.domain}";
    }
    // lib.optionalAttrs usesRedis {
      session-store-type = "redis";
      redis-connection-url = "redis://127.0.0.1:6379";
      redis-password = private.sessionPassword;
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
      requirePass = private.sessionPassword;
    };
  };

  systemd.services.oauth2-proxy.after = lib.optional usesRedis "redis-sessions.service";

  networking.firewall.extraInputRules = lib.optionalString (isGateway && callers != [ ]) ''
    ip saddr { ${lib.concatStringsSep ", " callers} } tcp dport 4180 accept
  '';
}
