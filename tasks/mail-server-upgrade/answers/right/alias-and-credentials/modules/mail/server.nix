{
  lib,
  pkgs,
  host,
  ...
}:
let
  inherit (host.mail) domain;

  credential = name: "%{file:/run/credentials/stalwart.service/${name}}%";

  listener = protocol: port: implicit: {
    inherit protocol;
    bind = [ "[::]:${toString port}" ];
    tls = { inherit implicit; };
  };
in
{
  services.stalwart = {
    enable = true;
    package = pkgs.stalwart_0_15;
    openFirewall = true;

    # The deployment tool uploads these, for root alone.
    credentials = {
      admin = "/var/lib/keys/mail-admin";
      dkim = "/var/lib/keys/dkim-${domain}";
    };

    settings = {
      server.hostname = "mail.${domain}";
      server.listener = {
        smtp = listener "smtp" 25 false;
        submissions = listener "smtp" 465 true;
        imaps = listener "imap" 993 true;
      };
      authentication.fallback-admin = {
        user = "admin";
        secret = credential "admin";
      };
      signature.main = {
        inherit domain;
        algorithm = "ed25519-sha256";
        selector = "main";
        private-key = credential "dkim";
      };
      # fail2ban reads this tracer's lines, so new servers have it too.
      tracer = lib.mkForce {
        stdout = {
          type = "stdout";
          ansi = false;
          level = host.mail.logLevel or "info";
        };
      };
    };
  };

  systemd.services.stalwart = {
    aliases = [ "stalwart-mail.service" ];
    onFailure = [ "page@%n.service" ];
    serviceConfig.MemoryMax = "3G";
  };
}
