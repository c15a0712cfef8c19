{
  host,
  keys,
  pkgs,
  ...
}:
{
  networking.hostName = host.name;
  system.stateVersion = "24.11";
  documentation.nixos.enable = false;
  environment.systemPackages = [ pkgs.tmux ];

  users.mutableUsers = false;
  users.users.root.openssh.authorizedKeys.keys = keys.admins;
  services.openssh = {
    enable = true;
    settings.PasswordAuthentication = false;
    hostKeys = [
      {
        type = "ed25519";
        path = "/state/ssh/host_ed25519_key";
      }
    ];
  };
}
