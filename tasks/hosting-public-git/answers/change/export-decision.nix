# A cgit instance used to serve clones without being asked. Now its configuration has to say of which repositories.
let
  evaluates =
    gitHttpBackend:
    let
      system = import <nixpkgs/nixos/lib/eval-config.nix> {
        system = null;
        modules = [
          {
            nixpkgs.hostPlatform = "x86_64-linux";
            services.cgit.public = {
              enable = true;
              scanPath = "/srv/git-public";
              inherit gitHttpBackend;
            };
          }
        ];
      };
      locations = builtins.attrValues system.config.services.nginx.virtualHosts.public.locations;
    in
    builtins.any (location: location.fastcgiParams ? GIT_HTTP_EXPORT_ALL) locations;
in
{
  old = evaluates { };
  new = evaluates { checkExportOkFiles = false; };
}
