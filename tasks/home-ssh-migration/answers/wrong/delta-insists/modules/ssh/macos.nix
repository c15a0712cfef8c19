{ lib, pkgs, ... }:
{
  config = lib.mkIf pkgs.stdenv.hostPlatform.isDarwin {
    programs.ssh.settings."*".AddKeysToAgent = "yes";
    workstation.destinations."*".extraOptions = {
      IgnoreUnknown = "UseKeychain";
      UseKeychain = "yes";
    };
  };
}
