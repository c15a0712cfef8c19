{
  banner = ''
    Authorised use only. Sessions are logged.
  '';

  authority = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIIqI4910CfGV/VLbLTy6XXLKZwm/HZQSG/N0iAG0D29c authority";

  accounts = {
    ops = {
      keys = [ "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIO1JKMYo0cLG6ukDOJBZlWEpWSc6XGP5NjbBRhSshzfR ops" ];
      principals = [ "oncall" ];
      roles = [ "operators" ];
    };
    analyst = {
      keys = [ "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIMqTrBcFGHBx1nuDx/8O/oEI6OxFMFdddyaHkzPb2r58 analyst" ];
      roles = [ "readers" ];
    };
    backup = {
      keys = [ "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIG56HN0psLeP0Tr0xVmP7/TvKpcWbjym8uT7/M2AUFvx backup" ];
    };
  };

  rules = [
    {
      accounts = [ "backup" ];
      command = "tar -cf - /etc";
      tty = false;
      banner = null;
    }
    {
      roles = [ "operators" ];
      from = [
        "10.20.0.0/16"
        "!10.20.99.0/24"
      ];
      forwarding = true;
    }
    {
      roles = [ "readers" ];
      agent = false;
    }
  ];
}
