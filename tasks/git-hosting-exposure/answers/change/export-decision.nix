let
  servesClones =
    instance:
    (import <nixpkgs/nixos/lib/eval-config.nix> {
      system = null;
      modules = [
        {
          nixpkgs.hostPlatform = "x86_64-linux";
          services.cgit.site = instance // {
            enable = true;
            scanPath = "/srv/git";
          };
        }
      ];
    }).config.services.nginx.virtualHosts.site.locations."~ /.+/(info/refs|git-upload-pack)".fastcgiParams
      ? GIT_HTTP_EXPORT_ALL;
in
{
  old = servesClones { };
  new = servesClones { gitHttpBackend.checkExportOkFiles = false; };
}
