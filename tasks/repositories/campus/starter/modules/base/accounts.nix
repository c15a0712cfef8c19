{
  config,
  lib,
  site,
  ...
}:
let
  admins = lib.filterAttrs (_: team: lib.elem site.name team.administers) config.campus.teams;
in
{
  users.mutableUsers = false;

  users.groups = lib.mapAttrs (_: team: { gid = team.id; }) admins;
  users.users = lib.mapAttrs (name: team: {
    isNormalUser = true;
    inherit (team) description;
    uid = team.id;
    group = name;
    extraGroups = [ "wheel" ];
    openssh.authorizedKeys.keys = team.keys;
  }) admins;

  security.sudo = {
    wheelNeedsPassword = false;
    execWheelOnly = true;
  };

  services.openssh = {
    enable = true;
    openFirewall = false;
    authorizedKeysInHomedir = false;
    hostKeys = [
      {
        type = "ed25519";
        path = "/etc/ssh/ssh_host_ed25519_key";
      }
    ];
    settings = {
      PermitRootLogin = "no";
      PasswordAuthentication = false;
      KbdInteractiveAuthentication = false;
      ClientAliveInterval = 60;
    };
  };

  campus.listens.ssh = {
    from = [
      "bastion"
      "office"
      "mgmt"
      "www"
    ];
    tcp = [ 22 ];
  };
}
