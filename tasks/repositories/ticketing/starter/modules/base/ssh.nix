{ config, lib, ... }:
let
  bastions = lib.concatMapStringsSep "," (host: host.address) (config.fleet.withRole "ops");
in
{
  services.openssh = {
    enable = true;
    # flows.nix opens it, and only to some.
    openFirewall = false;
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
      TrustedUserCAKeys = "${config.pki.directory}/ssh/staff-ca.pub";
      AllowAgentForwarding = false;
      AllowTcpForwarding = lib.mkDefault "no";
      ClientAliveInterval = 60;
      ClientAliveCountMax = 5;
      LoginGraceTime = 20;
    };

    extraConfig = lib.mkAfter ''
      # Deployments and the vault.
      Match User root Address ${bastions}
        PermitRootLogin prohibit-password
        AuthorizedKeysFile ${config.pki.directory}/ssh/deploy.pub
    '';
  };
}
