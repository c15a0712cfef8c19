# disk.partition  the LUKS partition
# disk.name       its name once open, as the provider's installer chose it
# disk.volumes    optional: LVM inside LUKS, with these volumes (name = mount point) beside `system`
# disk.keyStick   optional: a USB stick whose first 4096 bytes are a key
# service         the running host's interface, address and gateway
# unlock          optional: the same for remote unlocking; the interface may be the service's or another
# resetRoot       optional: start every boot from a blank root, with either disk layout
# roles           optional: files of roles/
{
  deeds = {
    roles = [ "database" ];
    disk = {
      partition = "/dev/disk/by-partuuid/00000000-0000-4000-8000-000000000001";
      name = "cryptpv";
      volumes = {
        log = "/var/log";
        records = "/srv/records";
      };
    };
    service = {
      interface = "eno1";
      address = "192.0.2.10";
      prefixLength = 26;
      gateway = "192.0.2.1";
    };
    unlock = {
      interface = "eno1";
      address = "198.51.100.10";
      prefixLength = 28;
      gateway = "198.51.100.1";
    };
  };

  counter = {
    roles = [ "web" ];
    resetRoot = true;
    disk = {
      partition = "/dev/disk/by-partuuid/00000000-0000-4000-8000-000000000002";
      name = "cryptroot";
    };
    service = {
      interface = "eno1";
      address = "192.0.2.11";
      prefixLength = 26;
      gateway = "192.0.2.1";
    };
    unlock = {
      interface = "eno1";
      address = "198.51.100.11";
      prefixLength = 28;
      gateway = "198.51.100.1";
    };
  };

  annex = {
    roles = [ "web" ];
    disk = {
      partition = "/dev/disk/by-partuuid/00000000-0000-4000-8000-000000000003";
      name = "cryptroot";
      keyStick = "/dev/disk/by-id/usb-Example_Stick_0003-0:0";
    };
    service = {
      interface = "enp1s0";
      address = "203.0.113.20";
      prefixLength = 27;
      gateway = "203.0.113.1";
    };
  };
}
