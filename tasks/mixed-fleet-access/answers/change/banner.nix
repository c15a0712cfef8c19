let
  accepted =
    openssh:
    builtins.all (it: it.assertion || builtins.match ".*openssh.banner.*" it.message == null)
      (import <nixpkgs/nixos/lib/eval-config.nix> {
        system = null;
        modules = [
          {
            nixpkgs.hostPlatform = "x86_64-linux";
            boot.isContainer = true;
            documentation.enable = false;
            system.stateVersion = "26.05";
            services = { inherit openssh; };
          }
        ];
      }).config.assertions;
in
{
  old = accepted { banner = "Authorised use only."; };
  new = accepted { settings.Banner = "/etc/ssh/banner"; };
}
