let
  holds =
    services:
    let
      inherit
        (import <nixpkgs/nixos/lib/eval-config.nix> {
          system = null;
          modules = [
            {
              nixpkgs.hostPlatform = "x86_64-linux";
              inherit services;
            }
          ];
        })
        config
        ;
    in
    builtins.elem "mdns4" config.system.nssDatabases.hosts;
in
{
  old = holds {
    avahi.enable = true;
    avahi.nssmdns4 = true;
  };
  new = holds {
    avahi.enable = true;
    avahi.nssmdns4 = true;
    avahi.nssmdnsFull = true;
  };
}
