{ pkgs, ... }:
{
  documentation.nixos.enable = false;
  time.timeZone = "UTC";
  environment.systemPackages = [ pkgs.htop ];

  services.openssh = {
    enable = true;
    settings.PasswordAuthentication = false;
  };

  users.users.ops = {
    isNormalUser = true;
    extraGroups = [ "wheel" ];
    openssh.authorizedKeys.keys = [
      "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA ops"
    ];
  };
}
