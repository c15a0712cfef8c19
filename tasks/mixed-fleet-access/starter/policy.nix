{
  banner = ''
    Authorised use only. Sessions are logged.
  '';

  authority = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA authority";

  accounts = {
    ops = {
      keys = [ "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAB ops" ];
      principals = [ "oncall" ];
      roles = [ "operators" ];
    };
    analyst = {
      keys = [ "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAC analyst" ];
      roles = [ "readers" ];
    };
    backup = {
      keys = [ "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAD backup" ];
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
