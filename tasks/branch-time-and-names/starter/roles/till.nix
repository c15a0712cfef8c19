{
  users.users.till = {
    isNormalUser = true;
    extraGroups = [ "dialout" ];
  };
  # The card terminals call in here.
  networking.firewall.allowedTCPPorts = [ 20007 ];
}
