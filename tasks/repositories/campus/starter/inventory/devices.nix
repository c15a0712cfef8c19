# Everything with a fixed address that isn't deployed from here.
{
  # Public
  consortium-vpn = {
    description = "Tunnel appliance, run by the hydrology consortium";
    network = "dmz";
    host = 30;
    watch = "ping";
  };

  # Machine room
  mobile-router = {
    description = "Second way to the lake station";
    network = "servers";
    host = 9;
    watch = "ping";
  };
  dc1 = {
    description = "Domain controller for ad.local";
    network = "servers";
    host = 11;
    aliases = [ "ldap" ];
    watch = 389;
  };
  licences = {
    description = "Licence server for the analysis packages";
    network = "servers";
    host = 15;
    aliases = [ "flexlm" ];
    watch = 27000;
  };
  filer = {
    description = "The old filer, read-only";
    network = "servers";
    host = 30;
  };
  tapes = {
    description = "Tape library";
    network = "servers";
    host = 31;
    watch = 443;
  };

  # Management
  sw-east = {
    description = "Switch stack, east wing";
    network = "mgmt";
    host = 11;
    mac = "02:5e:10:4a:00:11";
    watch = "ping";
  };
  sw-west = {
    description = "Switch stack, west wing";
    network = "mgmt";
    host = 12;
    mac = "02:5e:10:4a:07:c2";
    watch = "ping";
  };
  wlc = {
    description = "Wireless controller";
    network = "mgmt";
    host = 20;
    mac = "02:5e:10:91:3b:20";
    watch = 443;
  };
  ups = {
    description = "UPS in the machine room";
    network = "mgmt";
    host = 30;
    mac = "02:c0:b7:12:88:30";
    silent = true;
  };

  # Radio
  boathouse = {
    description = "Bridge in the boathouse";
    network = "radio";
    host = 2;
    watch = "ping";
  };
  lake-station = {
    description = "Router at the lake station";
    network = "radio";
    host = 3;
    watch = "ping";
  };

  # Office
  print-east = {
    description = "Copier, east wing";
    network = "office";
    host = 21;
    mac = "02:26:73:a0:14:21";
    aliases = [ "copier" ];
  };
  plotter = {
    description = "Poster printer";
    network = "office";
    host = 23;
    mac = "02:26:73:5f:e2:23";
  };
  door-main = {
    description = "Door controller, main entrance";
    network = "office";
    host = 31;
    mac = "02:06:8e:02:71:31";
  };
  door-store = {
    description = "Door controller, chemicals store";
    network = "office";
    host = 32;
    mac = "02:06:8e:02:71:9d";
  };

  # Cluster
  head = {
    description = "Head node";
    network = "cluster";
    host = 2;
    mac = "02:25:90:c1:00:02";
    aliases = [ "slurm" ];
    watch = 22;
  };
  gpu1 = {
    description = "Image analysis";
    network = "cluster";
    host = 41;
    mac = "02:25:90:d4:6e:41";
  };

  # Instruments
  confocal = {
    description = "Confocal microscope's PC";
    network = "microscopy";
    host = 11;
    mac = "02:1b:21:33:40:11";
    pickup = "confocal";
  };
  sem = {
    description = "Electron microscope's PC";
    network = "microscopy";
    host = 12;
    mac = "02:1b:21:9a:0c:12";
    pickup = "export";
  };
  sem-stage = {
    description = "Its stage controller";
    network = "microscopy";
    host = 13;
    mac = "02:80:a3:11:52:13";
    silent = true;
  };
  icpms = {
    description = "ICP mass spectrometer's PC";
    network = "massspec";
    host = 10;
    pickup = "results";
  };
  buoy = {
    description = "Controller of the profiling buoy";
    network = "field";
    host = 2;
    mac = "02:d0:2c:00:19:02";
    silent = true;
  };
  sequencer = {
    description = "Capillary sequencer. Its licence is tied to its address";
    network = "labs";
    host = 61;
    behind = "old0";
    pickup = "runs";
  };
  toc = {
    description = "Carbon analyser";
    network = "labs";
    host = 62;
    mac = "02:40:9d:27:b1:62";
    behind = "old0";
    silent = true;
  };
}
