# Hosts that the candidate hasn't seen. They take the place of its inventory.
{
  rolls = {
    resetRoot = true;
    disk = {
      partition = "/dev/disk/by-partuuid/00000000-0000-4000-8000-000000000004";
      name = "luks-pv";
      volumes = { lib = "/var/lib"; scans = "/srv/scans"; };
      keyStick = "/dev/disk/by-id/usb-S4";
    };
    service = { interface = "enp2s0"; address = "192.0.2.70"; prefixLength = 26; gateway = "192.0.2.65"; };
    unlock = { interface = "enp3s0"; address = "10.9.4.7"; prefixLength = 22; gateway = "10.9.4.1"; };
  };
  kiosk = {
    resetRoot = true;
    disk = { partition = "/dev/disk/by-partuuid/00000000-0000-4000-8000-000000000005"; name = "luks-main"; };
    service = { interface = "eno1"; address = "192.0.2.71"; prefixLength = 26; gateway = "192.0.2.65"; };
  };
}
