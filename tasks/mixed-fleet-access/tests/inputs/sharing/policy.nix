{
  banner = "Shared.\n";
  authority = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIIqI4910CfGV/VLbLTy6XXLKZwm/HZQSG/N0iAG0D29c";
  accounts = {
    mirror = {
      keys = [ "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIOpKbGPinFIKvvVQexMuxfmVR3auvr57kkIe6mkURtIs" ];
      principals = [ "mirror" ];
      roles = [ "robots" ];
    };
    lead = {
      keys = [
        "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIIqHX/8es4RRV3rNWv7kBUVlaN18ieCQhjoFV7x69J8X"
        "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIG56HN0psLeP0Tr0xVmP7/TvKpcWbjym8uT7/M2AUFvx"
      ];
      principals = [ "lead" "oncall" ];
      roles = [ "dev" "admin" ];
    };
    intern = { principals = [ "intern" ]; roles = [ "dev" ]; };
    guest = {
      keys = [ "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIMqTrBcFGHBx1nuDx/8O/oEI6OxFMFdddyaHkzPb2r58" ];
    };
    auditor = {
      keys = [ "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIO1JKMYo0cLG6ukDOJBZlWEpWSc6XGP5NjbBRhSshzfR" ];
      principals = [ "audit" ];
    };
  };
  rules = [
    { accounts = [ "mirror" ]; from = [ "2001:db8::/32" ]; command = null; banner = "Over IPv6.\n"; }
    {
      roles = [ "robots" ];
      command = "logger \"said \\\"\${SSH_ORIGINAL_COMMAND#* }\\\", 100%\" | tr -d \\\\n";
      tty = false;
      agent = false;
    }
    { accounts = [ "intern" "guest" ]; from = [ "10.20.1.0/24" "192.0.2.0/24" ]; tty = false; }
    { roles = [ "dev" ]; from = [ "10.0.0.0/8" "!10.20.99.0/24" ]; forwarding = true; }
    { from = [ "10.20.0.0/16" "2001:db8:1::/48" ]; agent = false; forwarding = false; }
    { accounts = [ "lead" ]; forwarding = true; banner = "Lead.\n"; }
    { accounts = [ "guest" ]; command = "echo $HOME"; banner = null; }
  ];
}
