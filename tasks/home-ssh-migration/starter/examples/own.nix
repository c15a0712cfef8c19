{ lib, ... }:
{
  programs.ssh.settings = {
    bastion.Port = lib.mkForce 443;
    forge.ConnectTimeout = 5;
    homelab = {
      HostName = "192.168.1.20";
      User = "admin";
    };
  };

  programs.git.settings.core.editor = "vi";
}
