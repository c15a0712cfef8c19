# One account for each team. Keys are on the team's tokens.
{
  netops = {
    description = "Network operations";
    id = 2001;
    administers = [
      "border"
      "core"
      "labgw"
      "ns1"
      "bastion"
      "files"
      "www"
    ];
    reaches = [
      "sw-east:22"
      "sw-west:22"
      "wlc:443"
    ];
    keys = [
      "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAILnGBKa1dVFgqkkeOAgJY5S97yf/WYHFoStkwK3uyovQ netops-token-1"
      "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIC0WlDXtuIiq72Ifa4OlHT8xW0tBls2rcSyhRn6Oj+72 netops-token-2"
    ];
  };

  computing = {
    description = "Scientific computing";
    id = 2002;
    administers = [
      "files"
      "www"
    ];
    reaches = [
      "head:22"
      "gpu1:22"
      "tapes:443"
    ];
    keys = [ "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIOzvMW0nd03pBEwtDPgbAA4HvLnE22XwtTlbmQxrjNt9 computing-token" ];
  };

  workshop = {
    description = "Instrument workshop";
    id = 2003;
    administers = [ "labgw" ];
    reaches = [
      "confocal:3389"
      "sem:3389"
      "sequencer:3389"
    ];
    keys = [ "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIJU9HNdnmKDw3IhOSa8jOSccwM0niJLVRj5UyIxMy2ro workshop-token" ];
  };

  plankton = {
    description = "Plankton ecology";
    id = 2101;
    reaches = [
      "files:22"
      "head:22"
    ];
    keys = [ "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIN1iwGWUfT13bkxzd+svEbBz9nEwkezwv2H2a/eiFmj9 plankton-token" ];
  };

  sediments = {
    description = "Sediment chemistry";
    id = 2102;
    reaches = [ "files:22" ];
    keys = [ "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIPNnzzSsywMJlPd6qIQ7aW/aUvDVRHpxv5gY0Tm7JMy1 sediments-token" ];
  };

  optics-service = {
    description = "The microscope vendor's service desk";
    id = 2901;
    reaches = [ "confocal:3389" ];
    from = [ "198.51.100.208/28" ];
    until = "20280630";
    keys = [ "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIE6oPll4mv0jNaSbUDlGd177QVpkSaBaXvBIHtVPBgwf optics-service" ];
  };
}
