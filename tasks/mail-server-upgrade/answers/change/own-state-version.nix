let
  keepsDirectory =
    module:
    (import <nixpkgs/nixos/lib/eval-config.nix> {
      system = null;
      modules = [
        module
        {
          nixpkgs.hostPlatform = "x86_64-linux";
          system.stateVersion = "25.05";
        }
      ];
    }).config.services.stalwart.dataDir == "/var/lib/stalwart-mail";
in
{
  old = keepsDirectory { services.stalwart-mail.enable = true; };
  new = keepsDirectory {
    services.stalwart.enable = true;
    services.stalwart.stateVersion = "25.05";
  };
}
