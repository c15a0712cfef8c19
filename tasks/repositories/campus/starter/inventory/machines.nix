# The hosts that this repository deploys. Interface names are set in the firmware.
{
  border = {
    description = "Border router";
    installed = "23.11";
    # The uplinks are in uplinks.nix.
    links = {
      xfer0 = {
        network = "transit";
        host = 1;
      };
      dmz0 = {
        network = "dmz";
        host = 1;
      };
    };
  };

  core = {
    description = "Core router";
    installed = "23.11";
    gateway = "xfer0";
    links = {
      xfer0 = {
        network = "transit";
        host = 2;
      };
      srv0 = {
        network = "servers";
        host = 1;
      };
      # What is left of the VRRP pair. The tape library and the old filer have both addresses typed in.
      gw-vrrp = {
        network = "servers";
        host = 254;
        on = "srv0";
        mac = "00:00:5e:00:01:01";
      };
      mgmt0 = {
        network = "mgmt";
        host = 1;
      };
      radio0 = {
        network = "radio";
        host = 1;
      };
      lab0 = {
        network = "labs";
        host = 1;
      };
      br-office = {
        network = "office";
        host = 1;
        # The gateway until the wings were joined.
        aliases = [ 1022 ];
        mac = "02:20:00:00:16:01";
        ports = [
          "east0"
          "west0"
        ];
      };
      cls0 = {
        network = "cluster";
        host = 1;
      };
      guest0 = {
        network = "guest";
        host = 1;
      };
    };
  };

  labgw = {
    description = "Gateway to the instrument networks";
    installed = "24.05";
    links = {
      # It moves with the trolley, so it takes what the wall socket gives.
      up0 = {
        network = "labs";
        host = 10;
        mac = "02:20:00:00:08:0a";
        dhcp = true;
      };
      br-micro = {
        network = "microscopy";
        host = 1;
        ports = [
          "mic0"
          "mic1"
        ];
      };
      ms0 = {
        network = "massspec";
        host = 1;
      };
      old0 = {
        network = "legacy";
        host = 1;
      };
      # A USB adapter, which is in a drawer for most of the year.
      usb0 = {
        network = "field";
        host = 1;
      };
    };
  };

  ns1 = {
    description = "Names, leases and time";
    installed = "23.11";
    gateway = "eth0";
    links.eth0 = {
      network = "servers";
      host = 53;
      # The time server that it replaced.
      aliases = [ 123 ];
    };
  };

  files = {
    description = "Group shares and instrument data";
    installed = "24.05";
    gateway = "eth0";
    links = {
      eth0 = {
        network = "servers";
        host = 20;
      };
      eth1 = {
        network = "cluster";
        host = 20;
      };
    };
  };

  bastion = {
    description = "The way in from outside";
    installed = "24.11";
    gateway = "eth0";
    links.eth0 = {
      network = "dmz";
      host = 22;
    };
  };

  www = {
    description = "Public sites and the status page";
    installed = "25.05";
    gateway = "eth0";
    links.eth0 = {
      network = "dmz";
      host = 8;
    };
  };
}
