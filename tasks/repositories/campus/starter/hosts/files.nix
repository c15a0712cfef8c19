{
  imports = [
    ../modules/services/shares.nix
    ../modules/services/backup.nix
    ../modules/services/two-legs.nix
  ];

  boot.initrd.availableKernelModules = [ "megaraid_sas" ];

  # Long transfers to the consortium.
  boot.kernel.sysctl = {
    "net.ipv4.tcp_rmem" = "4096 131072 33554432";
    "net.ipv4.tcp_wmem" = "4096 65536 33554432";
    "net.ipv4.tcp_mtu_probing" = 1;
  };
}
