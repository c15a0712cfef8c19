# Sites that the candidate hasn't seen, in the format of the starter's docs/inventory.md.
lib:
let
  rule = from: to: rest: { inherit from to; } // rest;
  forward = host: port: to: rest: { address = "198.51.100.${toString host}"; inherit port to; } // rest;
  tunnel = number: networks: {
    addresses = [ "10.255.${toString number}.1/30" ];
    port = 51820 + number;
    peers = [ { publicKey = "DDDDDDDDDDDDDDDDDDDDDDDDDDDDDDDDDDDDDDDDDDA="; inherit networks; } ];
  };
  site = interface: links: rest: rest // {
    uplink = {
      inherit interface;
      addresses = [ "198.51.100.130/28" "198.51.100.131/28" "2001:db8:ffff:9::2/64" ];
      gateways = [ "198.51.100.129" "2001:db8:ffff:9::1" ];
    };
    links = lib.listToAttrs (
      lib.imap1 (n: name: lib.nameValuePair name [ "10.9.${toString n}.1/24" "2001:db8:9:${toString n}::1/64" ]) links
    );
  };
in
{
  overlapping = site "eth9" [ "lan1" "lan10" "lan1.5" "dmz" "spare" ] {
    tunnels.wg0 = tunnel 0 [ "10.8.0.0/16" "2001:db8:8::/48" ];
    tunnels.wg01 = tunnel 1 [ "192.168.5.0/24" ];
    refuse = true;
    blocked = [ "192.0.2.0/25" "192.0.2.64/26" "192.0.2.64/26" "2001:db8:bad::/48" "10.9.2.66" ];
    zones = {
      all = { interfaces = [ "lan+" "lan1" ]; udp = [ 53 67 ]; masquerade = true; };
      lan = { interfaces = [ "lan1" ]; tcp = [ 53 8080 ]; captureDns = true; };
      lan-5 = { interfaces = [ "lan1.+" ]; trusted = true; };
      dmz = { interfaces = [ "dmz" ]; };
      vpn = { interfaces = [ "wg+" ]; tcp = [ 9100 ]; captureDns = true; };
      partner = { interfaces = [ "wg01" ]; masquerade = true; };
    };
    rules = [
      (rule "lan" "wan" { action = "reject"; protocols = [ "tcp" "udp" ]; ports = [ 25 "6000:6010" ]; except = [ "10.9.1.16/28" ]; })
      (rule "all" "wan" { action = "drop"; destinations = [ "203.0.113.0/26" "203.0.113.0/27" ]; })
      (rule "all" "wan" { protocols = [ "tcp" "icmp" "esp" ]; ports = [ 443 "400:500" ]; except = [ "2001:db8:9:2::/64" ]; })
      (rule "partner" "dmz" { protocols = [ "tcp" ]; ports = [ 443 ]; destinations = [ "10.9.4.0/28" ]; })
      (rule "partner" "any" { action = "reject"; protocols = [ "udp" "gre" ]; })
      (rule "vpn" "all" { sources = [ "10.8.1.0/24" "2001:db8:8::/64" ]; destinations = [ "10.9.0.0/22" ]; })
      (rule "vpn" "dmz" { protocols = [ "icmp" ]; sources = [ "10.8.0.0/16" "2001:db8:8::/48" ]; })
      (rule "wan" "dmz" { action = "reject"; sources = [ "203.0.113.64/27" ]; destinations = [ "10.9.4.10" ]; })
      (rule "dmz" "vpn" { ports = [ 22 ]; })
      (rule "lan" "all" { sources = [ "10.9.1.0/24" ]; destinations = [ "2001:db8:9::/48" ]; })
      (rule "wan" "router" { action = "drop"; sources = [ "203.0.113.0/25" ]; })
      (rule "all" "router" { action = "reject"; protocols = [ "tcp" "udp" ]; except = [ "10.9.2.0/25" ]; })
      (rule "dmz" "router" { })
      (rule "vpn" "router" { protocols = [ "icmp" "gre" ]; })
    ];
    forwards = [
      (forward 130 8005 "10.9.4.11" { sources = [ "203.0.113.0/25" ]; toPort = 80; })
      (forward 130 "8000:8010" "10.9.4.10" { toPort = 8003; hairpin = [ "10.9.0.0/16" "10.9.4.0/24" ]; })
      (forward 131 "8000:8010" "10.9.4.10" { protocols = [ "tcp" "udp" ]; })
      (forward 131 53 "10.9.4.12" { protocols = [ "udp" "tcp" ]; hairpin = [ "10.9.1.0/25" "10.8.0.0/16" ]; })
      (forward 130 22 "10.8.1.9" { sources = [ "203.0.113.0/24" "203.0.113.7" ]; })
      (forward 130 443 "10.9.4.10" { sources = [ "203.0.113.0/26" ]; hairpin = [ "0.0.0.0/0" ]; })
    ];
    aliases = [
      { interface = "wg01"; inside = "10.9.4.0/24"; outside = "172.30.4.0/24"; }
      { interface = "wg01"; inside = "10.9.0.0/21"; outside = "172.30.0.0/21"; }
    ];
  };

  notation = site "5g0" [ "10g-a" "10g-b" "vlan" "br_0" ] {
    tunnels."6net" = tunnel 0 [ "10.8.0.0/16" "2001:db8:8::/48" ];
    blocked = [ "192.0.2.0/255.255.255.192" ];
    zones = {
      "10g" = { interfaces = [ "10g-+" ]; tcp = [ 8080 8080 ]; masquerade = true; };
      log = { interfaces = [ "vlan" ]; udp = [ 514 ]; captureDns = true; };
      "0" = { interfaces = [ "br_0" "6net" ]; tcp = [ 53 ]; };
      unused = { trusted = true; masquerade = true; captureDns = true; tcp = [ 23 ]; };
    };
    rules = [
      (rule "unused" "any" { })
      (rule "log" "unused" { })
      (rule "10g" "wan" {
        action = "reject";
        protocols = [ "tcp" ];
        ports = [ ":1023" ];
        comment = "Asked for by the pilots' office: \"the tide gauges and the radar must reach the vendor's servers; see the contract, annex 2\" {urgent}, to be looked at again in spring";
      })
      (rule "10g" "log" { comment = "$HOME; # \\"; protocols = [ "udp" ]; ports = [ "1024:" "514:514" ]; })
      (rule "log" "0" { protocols = [ "tcp" "tcp" ]; ports = [ ":" ]; sources = [ "10.9.3.77/255.255.255.192" ]; })
      (rule "0" "10g" { destinations = [ "10.9.1.9/28" "2001:db8:9:2::9/64" ]; except = [ "10.8.0.0/255.255.128.0" ]; })
      (rule "log" "router" { protocols = [ "esp" "udp" ]; ports = [ "60000:" ]; })
      (rule "0" "any" { action = "reject"; sources = [ "::/0" ]; })
    ];
    forwards = [
      (forward 130 "7000:7000" "10.9.3.5" { toPort = 70; sources = [ "203.0.113.0/255.255.255.128" ]; })
      (forward 130 7001 "10.9.3.5" { protocols = [ ]; })
      (forward 131 "7000:7003" "10.9.3.6" { toPort = 6998; hairpin = [ "10.9.3.0/255.255.255.0" ]; })
    ];
    aliases = [ { interface = "6net"; inside = "10.9.1.0/255.255.255.0"; outside = "172.30.1.0/255.255.255.0"; } ];
  };

  bare = site "eth1" [ "eth2" ] { };
}
