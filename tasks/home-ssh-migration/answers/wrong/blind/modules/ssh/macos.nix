{ lib, pkgs, ... }:
{
  config = lib.mkIf pkgs.stdenv.hostPlatform.isDarwin {
    programs.ssh.settings."*".AddKeysToAgent = "yes";
    workstation.ssh.destinations."*".options = {
      IgnoreUnknown = "UseKeychain";
      UseKeychain = "yes";
    };
  };
}
