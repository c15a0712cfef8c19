let
  hasPam =
    module:
    (import <nixpkgs/nixos/lib/eval-config.nix> {
      system = null;
      modules = [
        module
        {
          nixpkgs.hostPlatform = "x86_64-linux";
          services.vsftpd.enable = true;
          services.vsftpd.localUsers = true;
        }
      ];
    }).config.security.pam.services ? vsftpd;
in
{
  old = hasPam { };
  new = hasPam { security.pam.services.vsftpd.enable = true; };
}
