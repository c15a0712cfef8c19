{
  lib,
  pkgs,
  hostName,
  ...
}:
{
  networking = { inherit hostName; };

  nixpkgs.overlays = (import ../home/terminal.nix).nixpkgs.overlays ++ [ (import ../overlays/site.nix) ];
  nixpkgs.config.allowUnfreePackages = import ../lib/licensed.nix lib "hosts" hostName;

  boot.loader.grub.enable = false;
  boot.loader.generic-extlinux-compatible.enable = true;
  fileSystems."/" = {
    device = "/dev/disk/by-label/root";
    fsType = "ext4";
  };

  services.openssh.enable = true;
  environment.systemPackages = [ pkgs.tmux ];
  documentation.enable = false;
  documentation.nixos.enable = false;
}
