# Stations that the candidate hasn't seen. The judge writes generation.nix, so a deploy changes every address.
let
  wire = network: { address = "10.30.${toString network}.${toString (1 + import ./generation.nix)}"; prefixLength = 24; };
  station = {
    firewall = false;
    roles = [ "collector" ];
    instruments = "lan-b";
    interfaces = { eth0 = wire 1 // { gateway = "10.30.1.1"; }; lan-b = wire 2; };
  };
in
{
  ford = station // {
    backend = "scripted";
    interfaces = station.interfaces // { usb-sat = wire 3 // { removable = true; }; };
  };
  lock = station // { backend = "networkd"; solar = true; };
}
