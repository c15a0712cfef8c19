{
  imports = [
    ../net/router.nix
    ./neighbourhood.nix
    ./offload.nix
  ];

  # A route with a higher metric takes over when the better one's cable is out.
  boot.kernel.sysctl = {
    "net.ipv4.conf.all.ignore_routes_with_linkdown" = 1;
    "net.ipv6.conf.all.ignore_routes_with_linkdown" = 1;
  };
}
