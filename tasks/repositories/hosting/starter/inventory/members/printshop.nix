{ lib, ... }:
let
  customers = [
    "bakery"
    "gallery"
    "choir"
  ];
in
{
  imports = [
    ../shared/generator.nix
    ../shared/keeps-accounts.nix
  ];

  number = 22;
  title = "Inky Fingers Print Co-op";
  plan = "trading";
  extras = [ "roomy" ];
  contacts = [ "studio@inky.example" ];
  keys = [ "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIGf9YyM0KQ3y41jnN0d/nhfyM5RHqnwMEP6KqmEZHNL6 studio" ];

  domains."inky.example" = import ../shared/mailbox.nix;

  sites = {
    main.names = [ "inky.example" ];
  }
  // lib.listToAttrs (
    map (
      customer:
      lib.nameValuePair "proofs-${customer}" {
        names = [ "${customer}.proofs.inky.example" ];
        private = true;
        headers.X-Robots-Tag = "noindex";
        monitor.enable = false;
      }
    ) customers
  );

  repositories.site.deploy.main = "main";
  repositories.fonts.readers = customers;
}
