{ pkgs, ... }:
{
  nixpkgs.config.allowUnfree = true;

  home.packages = [ pkgs.terraform ];
  home.sessionVariables.TF_IN_AUTOMATION = "1";
}
