{
  config,
  lib,
  pkgs,
  host,
  ...
}:
let
  inherit (host.mail) domain;
  level = host.mail.logLevel or "info";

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
    # What `pkgs.stalwart` is an alias of. The NixOS module does not work with 0.16.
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

      # fail2ban reads the lines of this tracer, so every host has it. For new mail nixpkgs would
      # log with the journal tracer instead.
      tracer.stdout = {
        inherit level;
        type = "stdout";
        enable = true;
        ansi = false;
      };
      tracer.journal = lib.mkIf (lib.versionAtLeast config.services.stalwart.stateVersion "26.05") {
        inherit level;
        enable = false;
      };
    };
  };

  systemd.services.stalwart = {
    onFailure = [ "page@%n.service" ];
    serviceConfig.MemoryMax = "3G";
  };
}
