let
  hasPkexec =
    polkit:
    (import <nixpkgs/nixos/lib/eval-config.nix> {
      system = null;
      modules = [
        {
          nixpkgs.hostPlatform = "x86_64-linux";
          security.polkit = polkit // {
            enable = true;
          };
        }
      ];
    }).config.security.wrappers.pkexec.enable;
in
{
  old = hasPkexec { };
  new = hasPkexec { enablePkexecWrapper = true; };
}
