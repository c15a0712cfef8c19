let
  loadsSecret =
    settings:
    (import <nixpkgs/nixos/lib/eval-config.nix> {
      system = null;
      modules = [
        {
          nixpkgs.hostPlatform = "x86_64-linux";
          services.oauth2-proxy = settings // {
            enable = true;
            clientID = "gateway";
          };
        }
      ];
    }).config.systemd.services.oauth2-proxy.serviceConfig.LoadCredential != [ ];
in
{
  old = loadsSecret { clientSecret = "dummy"; };
  new = loadsSecret { clientSecretFile = "/run/secrets/client"; };
}
