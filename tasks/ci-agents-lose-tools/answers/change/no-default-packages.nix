let
  findsGit =
    module:
    builtins.match ".*-git-[0-9].*"
      (import <nixpkgs/nixos/lib/eval-config.nix> {
        system = null;
        modules = [
          module
          {
            nixpkgs.hostPlatform = "x86_64-linux";
            services.jenkins.enable = true;
          }
        ];
      }).config.systemd.services.jenkins.environment.PATH != null;
in
{
  old = findsGit { };
  new = findsGit ({ pkgs, ... }: { services.jenkins.packages = [ pkgs.git ]; });
}
