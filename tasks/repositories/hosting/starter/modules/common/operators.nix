# The on-call rota's way in.
{
  users.mutableUsers = false;

  users.users.ops = {
    isNormalUser = true;
    uid = 1000;
    extraGroups = [ "wheel" ];
    openssh.authorizedKeys.keys = [
      "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIIHfg7Fv2ciIi29VW/g9SFdb2kHVgRXy5CdrxXsBqJKj on-call token 1"
      "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIOgO18wr9Sqh4PaZxA9UaMJqPCmbk9OtqGKi9jjwVR82 on-call token 2"
      "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIDuLvOIyRKqUODdiVQC1gkGWuge84tfcDWPwDN3XGfme the one in the safe"
    ];
  };

  security.sudo.wheelNeedsPassword = false;

  services.openssh = {
    enable = true;
    # Keys come from the inventory, so that revoking one works.
    authorizedKeysInHomedir = false;
    hostKeys = [
      {
        type = "ed25519";
        path = "/etc/ssh/ssh_host_ed25519_key";
      }
    ];
    settings = {
      PasswordAuthentication = false;
      KbdInteractiveAuthentication = false;
      PermitRootLogin = "no";
    };
  };
}
