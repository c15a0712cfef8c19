{ lib, ... }:
{
  programs.ssh.settings = {
    "*".ForwardAgent = true;
    "*".IgnoreUnknown = "UseKeychain,AppleMultipath";
    bastion.Port = lib.mkForce 443;
    staging.ControlPersist = "1h";
    forge.User = lib.mkForce "gitolite";
  };
}
