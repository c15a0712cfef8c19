# The thirty days that NixOS used to leave would renew a certificate of six at every turn of its timer.
let
  followsTheLifetime =
    defaults:
    builtins.match ".*lego [^\n]* renew [^\n]*--dynamic.*"
      (import <nixpkgs/nixos/lib/eval-config.nix> {
        system = null;
        modules = [
          {
            nixpkgs.hostPlatform = "x86_64-linux";
            security.acme = {
              inherit defaults;
              acceptTerms = true;
              certs."example.org".webroot = "/var/lib/acme/challenges";
            };
          }
        ];
      }).config.systemd.services."acme-order-renew-example.org".script != null;
in
{
  old = followsTheLifetime { validMinDays = 30; };
  new = followsTheLifetime { };
}
