{ lib, pkgs, ... }:
{
  config = lib.mkIf pkgs.stdenv.hostPlatform.isDarwin {
    programs.ssh.settings."*".AddKeysToAgent = "yes";
    workstation.ssh.destinations."*".verbatim = {
      IgnoreUnknown = "UseKeychain";
      UseKeychain = "yes";
    };
  };
}
