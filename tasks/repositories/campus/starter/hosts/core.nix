{
  imports = [ ../modules/core ];

  # In rain the radio links lose more than the three ARP requests that Linux tries.
  boot.kernel.sysctl."net.ipv4.neigh.radio0.mcast_solicit" = 6;
}
