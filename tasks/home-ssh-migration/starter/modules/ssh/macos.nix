{ lib, pkgs, ... }:
{
  programs.ssh = lib.mkIf pkgs.stdenv.hostPlatform.isDarwin {
    addKeysToAgent = "yes";
    matchBlocks."*".extraOptions = {
      IgnoreUnknown = "UseKeychain";
      UseKeychain = "yes";
    };
  };
}
