# backend      "scripted" or "networkd"
# interfaces   name = { address; prefixLength; }, and optionally
#                gateway     the default route, on one of them
#                removable   a USB device that is often not there (scripted stations only)
# instruments  for a collector: the interface that the instruments are on
# solar        optional: the station sleeps between readings
# firewall     optional: false on a closed network
# roles        optional: files of roles/
{
  ridge = {
    backend = "scripted";
    solar = true;
    roles = [
      "collector"
      "uploader"
    ];
    instruments = "enp2s0";
    interfaces = {
      enp1s0 = {
        address = "10.20.1.2";
        prefixLength = 24;
        gateway = "10.20.1.1";
      };
      enp2s0 = {
        address = "192.168.50.1";
        prefixLength = 24;
      };
    };
  };

  weir = {
    backend = "scripted";
    solar = true;
    roles = [ "uploader" ];
    interfaces = {
      enp1s0 = {
        address = "10.20.2.2";
        prefixLength = 24;
        gateway = "10.20.2.1";
      };
      wwan0 = {
        address = "192.168.8.2";
        prefixLength = 24;
        removable = true;
      };
    };
  };

  depot = {
    backend = "networkd";
    roles = [ "collector" ];
    instruments = "enp2s0";
    interfaces = {
      enp1s0 = {
        address = "10.20.3.2";
        prefixLength = 24;
        gateway = "10.20.3.1";
      };
      enp2s0 = {
        address = "192.168.50.1";
        prefixLength = 24;
      };
    };
  };
}
