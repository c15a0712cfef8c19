let
  hasHelper =
    fuse:
    (import <nixpkgs/nixos/lib/eval-config.nix> {
      system = null;
      modules = [
        {
          nixpkgs.hostPlatform = "x86_64-linux";
          programs.fuse = fuse // {
            userAllowOther = true;
          };
        }
      ];
    }).config.security.wrappers
      ? fusermount3;
in
{
  old = hasHelper { };
  new = hasHelper { enable = true; };
}
