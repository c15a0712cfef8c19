{
  banner = "Costs $5 a `minute`.\n\n  \"Really\" \\ 100%\n";
  authority = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIIE5dw6ofRdfVqNUZsNMfszLjYqRtO43ol32D1uPybOU second authority";
  accounts = {
    ops = {
      keys = [
        "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIO1JKMYo0cLG6ukDOJBZlWEpWSc6XGP5NjbBRhSshzfR"
        "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIMqTrBcFGHBx1nuDx/8O/oEI6OxFMFdddyaHkzPb2r58"
      ];
      principals = [ "oncall" "ops@example.org" ];
      roles = [ "admin" "dev" ];
    };
    op = { principals = [ "op" ]; roles = [ "staff" ]; };
    deploy = {
      keys = [ "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIG56HN0psLeP0Tr0xVmP7/TvKpcWbjym8uT7/M2AUFvx" ];
      roles = [ "robots" "dev" ];
    };
    guest-2 = {
      keys = [ "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIIqHX/8es4RRV3rNWv7kBUVlaN18ieCQhjoFV7x69J8X" ];
    };
    tester = {
      keys = [ "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIOpKbGPinFIKvvVQexMuxfmVR3auvr57kkIe6mkURtIs" ];
      roles = [ "users" ];
    };
    dormant = { roles = [ "dev" ]; };
  };
  rules = [
    { roles = [ "users" ]; from = [ "203.0.113.0/24" ]; forwarding = true; }
    { accounts = [ "ops" ]; from = [ "2001:db8::/32" ]; command = null; banner = "Hello over IPv6.\n"; }
    { roles = [ "nobodys" ]; tty = false; forwarding = true; }
    {
      accounts = [ "deploy" ];
      command = "logger \"$SSH_ORIGINAL_COMMAND\" `id -un` | tr -d \\\\n";
      tty = false;
    }
    {
      accounts = [ "ops" "op" "guest-2" ];
      roles = [ "dev" "robots" ];
      from = [ "192.0.2.0/24" ];
      agent = false;
    }
    {
      roles = [ "staff" ];
      from = [ "10.0.0.0/8" "!10.20.99.0/24" ];
      forwarding = false;
      banner = "Staff.\n";
    }
    { roles = [ "admin" "staff" ]; from = [ "10.20.0.0/16" "192.0.2.0/24" ]; forwarding = true; tty = true; }
    { from = [ "2001:db8::/32" ]; command = "echo $HOME"; agent = false; banner = null; }
    { accounts = [ "guest-2" ]; agent = true; }
    { tty = false; }
    { roles = [ "dev" ]; tty = true; banner = "Development.\n"; }
  ];
}
