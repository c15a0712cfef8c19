let
  key = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAB";
in
{
  harbour = {
    networks = [ "10.20.0.0/20" ];
    staff = {
      reception.key = "${key} reception";
      payroll.key = "${key} payroll";
      manager.key = "${key} manager";
    };
    boxes = {
      Post.readers = [
        "reception"
        "manager"
      ];
      Payroll = {
        readers = [ "payroll" ];
        viewers = [ "manager" ];
      };
    };
    scanners = {
      mfp-lobby.box = "Post";
      mfp-upstairs.box = "Post";
      mfp-payroll = {
        box = "Payroll";
        from = [ "10.20.6.2" ];
      };
      mfp-old = {
        box = "Post";
        retired = true;
      };
    };
  };

  hillside = {
    platform = "aarch64-linux";
    networks = [
      "10.30.0.0/24"
      "2001:db8:30::/64"
    ];
    staff = {
      nurse.key = "${key} nurse";
      clerk.key = "${key} clerk";
    };
    boxes = {
      Referrals = {
        readers = [ "nurse" ];
        days = 14;
      };
      Invoices.readers = [ "clerk" ];
    };
    scanners = {
      ward.box = "Referrals";
      office.box = "Invoices";
    };
  };
}
