# What a deployment finds on a host in service: the server under its old name, with its account and its volume.
{ lib, pkgs, ... }:
{
  nixpkgs.hostPlatform = "x86_64-linux";
  system.stateVersion = "25.11";
  fileSystems."/" = { device = "/dev/disk/by-label/root"; fsType = "ext4"; };
  fileSystems."/var/lib/stalwart-mail" = { device = "/dev/disk/by-label/mail"; fsType = "xfs"; };
  users.users.stalwart-mail = { isSystemUser = true; uid = 925; group = "stalwart-mail"; };
  users.groups.stalwart-mail.gid = 925;
  systemd.services.stalwart-mail.serviceConfig = {
    ExecStart = "${lib.getExe pkgs.stalwart_0_15} --config=/dev/null";
    User = "stalwart-mail";
    LoadCredential = "admin:/var/lib/keys/mail-admin";
  };
}
